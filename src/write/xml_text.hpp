#pragma once

#include <string>
#include <string_view>

namespace limn {

/// Any bytes as the value of an attribute. What XML cannot hold becomes U+FFFD.
std::string xml_text(std::string_view bytes);

/// The nearest thing to a name that XML allows as an id.
std::string xml_id(std::string_view name);

}  // namespace limn
