#include "system/shared_library.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <span>
#include <vector>

#include "base/fail.hpp"

namespace limn {

SharedLibrary::SharedLibrary(const char* file, std::string_view purpose, std::string_view package)
    : handle_(dlopen(file, RTLD_LAZY | RTLD_LOCAL)) {
  if (handle_ == nullptr)
    fail("{} needs a library that did not load ({}); install the package {}", purpose, dlerror(), package);
}

void* SharedLibrary::address_of(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) fail("a library is too old ({}); upgrade it", dlerror());
  return address;
}

std::string plugin_path(std::string_view file) {
  std::error_code error;
  std::vector folders{std::filesystem::read_symlink("/proc/self/exe", error).parent_path() / "../lib/limn"};
  // dlopen() would search the library path itself, but not from within a sanitizer's wrapper.
  void* program = dlopen(nullptr, RTLD_LAZY);
  if (Dl_serinfo size{}; dlinfo(program, RTLD_DI_SERINFOSIZE, &size) == 0) {
    std::vector<Dl_serinfo> list(size.dls_size / sizeof size + 1, size);
    dlinfo(program, RTLD_DI_SERINFO, list.data());
    for (const Dl_serpath& folder : std::span(&list[0].dls_serpath[0], size.dls_cnt))
      folders.emplace_back(folder.dls_name);
  }
  for (const std::filesystem::path& folder : folders) {
    if (folder.is_absolute() && exists(folder / file, error)) return folder / file;
  }
  return std::string(file);
}

}  // namespace limn
