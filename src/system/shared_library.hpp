#pragma once

#include <string>

namespace limn {

/// A library that is loaded when a job first needs it, so that other jobs do not pay for it at start-up.
/// It stays loaded, since such libraries keep caches that outlive their callers.
class SharedLibrary {
 public:
  /// `purpose` and `package` go into the error if it is missing.
  SharedLibrary(const char* file, std::string_view purpose, std::string_view package);

  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_;
};

/// Where one of limn's own plug-ins is: in `../lib/limn` from the program, or else on the program's library path, to
/// which linking `limn::limn` adds its folder. If it is in neither, only its name.
std::string plugin_path(std::string_view file);

}  // namespace limn

/// In a struct that derives from SharedLibrary, declares a member with the name and type of a library's function.
#define LIMN_IMPORT(function) decltype(::function)* const function = find<decltype(::function)>(#function)
