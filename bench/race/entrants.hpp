// The files that both sides of a race draw.
#pragma once

#include <limn/limn.hpp>
#include <string>

namespace limn::bench {

/// The model's triangles as OBJ, centred and 450 units in radius.
std::string fitted_obj(const Mesh& mesh);

/// 10,000 points in a ball, as OBJ.
std::string cloud_obj();

/// 200 curves of 50 points in a ball, as OBJ. Each is also a path in the scene that strokes them.
std::string curves_obj();

/// The scene that asks limn for what a peer draws of `model.obj`.
std::string scene_for(const std::string& job);

}  // namespace limn::bench
