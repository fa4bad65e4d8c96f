#pragma once

#include "write/svg_paints.hpp"

namespace limn {

inline constexpr const char* kRoundInk = R"( stroke-linecap="round" stroke-linejoin="round")";

/// The opening tag, with the page's size and any further attributes.
std::string svg_root(const Page& page, std::string_view attributes);
std::string svg_background(const Page& page);

/// A clip path for a page on paper, and the opening tag of a group that uses it.
std::string svg_margins(const Page& page);
inline constexpr const char* kWithinMargins = "<g clip-path=\"url(#_-margins)\">\n";

/// Appends a mark's text. A group that marks share opens in the first one's and closes in the last one's.
void add_svg_mark(const Page& page, const SvgPaints& paints, std::size_t mark, std::string& out);

}  // namespace limn
