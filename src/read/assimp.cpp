// glTF, Collada and FBX, through Assimp: what each needs before Assimp may see it.
#include <charconv>
#include <pugixml.hpp>
#include <sstream>

#include "base/fail.hpp"
#include "read/assimp_import.hpp"
#include "read/guarded.hpp"
#include "read/models.hpp"

namespace limn {
namespace {

MeshData read_with_assimp(const InputFile& file, const OnFile& on_file, AssimpFormat format,
                          std::string_view extension) {
  static const AssimpLibrary assimp;
  MeshData mesh = read_guarded(file, on_file, {.seconds = 5, .seconds_a_megabyte = 3}, [&](const OnFile& on_other) {
    return assembly_of(assimp, import_scene(assimp, file, extension, on_other), format);
  });
  // Assimp held the unit in a float. An inch is 25.4 mm, not 25.399999.
  const std::string digits = fmt::format("{:.6g}", *mesh.unit);
  std::from_chars(digits.data(), digits.data() + digits.size(), *mesh.unit);
  return mesh;
}

// Little-endian, and 0 past the end.
std::uint64_t number_at(std::string_view bytes, std::size_t place, std::size_t size) {
  std::uint64_t value = 0;
  if (place < bytes.size()) bytes.copy(reinterpret_cast<char*>(&value), size, place);
  return value;
}

// Each record starts with where it ends, and an empty one comes last.
bool is_whole_binary_fbx(std::string_view bytes) {
  constexpr std::size_t kHeader = 27;
  const std::size_t width = number_at(bytes, kHeader - 4, 4) >= 7500 ? 8 : 4;
  for (std::size_t at = kHeader; at < bytes.size() && bytes.size() - at > 3 * width;) {
    const std::size_t end = number_at(bytes, at, width);
    if (end <= at) return end == 0;
    at = end;
  }
  return false;
}

// Assimp takes no notice of these, and would return wrong points or too few copies.
void check_extensions(const InputFile& gltf, std::string_view json) {
  std::string_view required = json.substr(std::min(json.find(R"("extensionsRequired")"), json.size()));
  required = required.substr(0, required.find(']'));
  for (const char* name : {"mesh_quantization", "meshopt_compression", "mesh_gpu_instancing"}) {
    if (required.contains(name))
      gltf.fail(fmt::format("it needs the extension {}, which is not supported; export it without that", name));
  }
}

}  // namespace

MeshData read_gltf(const InputFile& file, const OnFile& on_file) {
  const std::string_view bytes = file.bytes();
  const bool is_binary = bytes.starts_with("glTF");
  const std::size_t last = bytes.find_last_not_of(std::string_view(" \t\r\n\0", 5));
  if (is_binary ? std::max<std::size_t>(number_at(bytes, 8, 4), 20) > bytes.size()
                : last == std::string_view::npos || bytes[last] != '}') {
    file.fail("it is cut short or not glTF; export or copy it again");
  }
  check_extensions(file, is_binary ? bytes.substr(20, number_at(bytes, 12, 4)) : bytes);
  return read_with_assimp(file, on_file, AssimpFormat::gltf, is_binary ? ".glb" : ".gltf");
}

MeshData read_collada(const InputFile& file, const OnFile& on_file) {
  if (file.bytes().starts_with("PK")) return read_with_assimp(file, on_file, AssimpFormat::collada, ".zae");
  // Assimp cannot read Latin-1, or numbers that start with a space, so it gets the document written afresh.
  std::stringstream plain;
  {
    pugi::xml_document xml;
    const auto result =
        xml.load_buffer(file.bytes().data(), file.bytes().size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result)
      file.fail(fmt::format("it is cut short or not XML ({}); export or copy it again", result.description()));
    if (xml.child("COLLADA").empty()) file.fail("it has no <COLLADA> element, so it is not a Collada model");
    xml.save(plain, "", pugi::format_raw, pugi::encoding_utf8);
  }
  return read_with_assimp(InputFile(plain, file.path()), on_file, AssimpFormat::collada, ".dae");
}

MeshData read_fbx(const InputFile& file, const OnFile& on_file) {
  if (file.bytes().starts_with("Kaydara FBX Binary") && !is_whole_binary_fbx(file.bytes())) {
    file.fail("it is cut short or damaged; export or copy it again");
  }
  return read_with_assimp(file, on_file, AssimpFormat::fbx, ".fbx");
}

}  // namespace limn
