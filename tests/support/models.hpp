// One L-shaped part, written in every format that limn reads.
#pragma once

#include <map>

#include "folder.hpp"

namespace limn::test {

/// With z up: 30 long, 8 deep and 20 high, and upright at its left end. Its faces are wound outward.
MeshData bracket();

/// The bytes of files that each hold the bracket, by name. A name that starts with "inch" has that unit.
std::map<std::string, std::string> bracket_files();

/// A glTF file with the bracket as mesh 0, in a linear red of 0.5. The text adds the nodes and scenes.
std::string gltf_with(const std::string& nodes, const std::string& buffer_uri);
std::string gltf_buffer();

/// A 3MF archive of these files, the first of which is its model.
std::string zipped_3mf(const std::vector<std::pair<std::string, std::string>>& files);
std::string mesh_in_3mf();

/// An assembly "frame" that holds the red "bracket" twice, the second turned a quarter about z and moved to x = 100.
/// With a name, the second is a product of its own.
std::string step_assembly(std::string_view second = "");

/// A rod of radius 5 and height 20, whose side is two half cylinders.
std::string step_rod();

/// A product whose shape is in another file.
std::string step_linking_to(std::string_view file);

}  // namespace limn::test
