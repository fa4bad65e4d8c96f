// Other people's readers of vector output.
#pragma once

#include "folder.hpp"

namespace limn::test {

enum class Viewer { librsvg, poppler, chromium };

/// Saves the scene as SVG or PDF, and has the viewer draw that at a zoom.
Image viewed(const Scene& scene, Viewer viewer = Viewer::librsvg, double zoom = 1);

/// The top left of the folder's a.html.
Image in_chromium(const Folder& folder, Size size);

/// What the viewer should show.
Image rendered(const Scene& scene, double zoom);

std::string svg_of(const Scene& scene);

}  // namespace limn::test
