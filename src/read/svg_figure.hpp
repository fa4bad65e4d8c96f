#pragma once

#include <optional>

#include "geometry/figure.hpp"
#include "read/svg_document.hpp"

namespace limn {

/// The document as regions on its page, or nothing if regions cannot say it exactly.
std::optional<Figure> figure_of(const SvgDocument& document);

/// A quick look for filters, masks and blend modes, which make `figure_of` slow as well as fruitless.
bool has_pixel_effects(const SvgDocument& document);

/// From (0, 0) to `size`.
Curve page_outline(const Vec2& size);

}  // namespace limn
