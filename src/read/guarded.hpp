// Readers that are built on another project's library run in a child process. Such libraries print, and a damaged file
// can make them crash, loop or fill the memory; all of that becomes an Error.
#pragma once

#include "limn/load.hpp"
#include "read/assembly.hpp"
#include "read/file.hpp"

namespace limn {

/// The processor time that a reader may take. It is far more than any sound file needs.
struct Patience {
  double seconds;
  double seconds_a_megabyte;
};

/// The bytes that a reader makes of the file. The reader must tell the OnFile that it is given of every other file
/// that it reads. Errors do not name the file.
std::string guarded(const InputFile& file, const OnFile& on_file, Patience patience,
                    const std::function<std::string(const OnFile&)>& read);

/// The same for a model. Errors name the file.
MeshData read_guarded(const InputFile& file, const OnFile& on_file, Patience patience,
                      const std::function<Assembly(const OnFile&)>& read);

}  // namespace limn
