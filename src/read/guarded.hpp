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

/// Runs a reader that is built on another project's library, in a child process. Such libraries print, and a damaged
/// file can make them crash, loop or fill the memory; all of that becomes an Error that names the file.
/// The reader must tell the OnFile that it is given of every other file that it reads.
MeshData read_guarded(const InputFile& file, const OnFile& on_file, Patience patience,
                      const std::function<Assembly(const OnFile&)>& read);

}  // namespace limn
