#include "system/shared_library.hpp"

#include <dlfcn.h>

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

}  // namespace limn
