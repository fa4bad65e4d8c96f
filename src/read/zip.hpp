#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace limn {

/// The file of that name, in any case, within a zip archive. Throws Error if the archive or the file is damaged.
std::optional<std::string> unzipped(std::string_view archive, const std::string& name);

}  // namespace limn
