// The gradients and images of the plain SVG that Cairo writes. Both throw svg::Inexact.
#pragma once

#include <pugixml.hpp>

#include "geometry/texture.hpp"

namespace limn::svg {

/// A gradient that repeats does so as often as it takes to cover the box, which is on the page.
Decal gradient_decal(pugi::xml_node gradient, const glm::dmat3& to_page, const Bounds& box, double opacity);

Image embedded_image(pugi::xml_node image, double opacity);

}  // namespace limn::svg
