// What a file is, whatever its name says.
#pragma once

#include "read/file.hpp"

namespace limn {

/// Whether the size is the one that a binary STL file would state. Its first bytes may then be anything.
bool is_binary_stl(std::string_view bytes);

/// The extension of the format of model that the bytes look like, or nothing.
std::string_view model_format_in(std::string_view bytes);

/// Throws, and says what the file is, if that is plainly not what its `format` asks for: a failed download, say, or an
/// archive. `wanted` is such as "a model".
void refuse_impostors(const InputFile& file, std::string_view format, std::string_view wanted);

}  // namespace limn
