#include "read/assembly.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <numeric>

#include "base/buckets.hpp"
#include "base/fail.hpp"
#include "base/hash.hpp"
#include "base/numbering.hpp"
#include "limn/limits.hpp"

namespace limn {
namespace {

using Colors = PaintedMesh::Colors;

// Numbers the colours in order of first appearance.
class Palette {
 public:
  // A scan has a colour for nearly every face. Rounding each channel to 32 levels keeps the runs few.
  explicit Palette(bool rounds) : rounds_(rounds) {}

  std::vector<std::uint32_t> numbers_for(const Colors& given, std::size_t count, const std::optional<Color>& plain) {
    std::vector<std::uint32_t> numbers(count);
    for (std::size_t i = 0; i < count; ++i) numbers[i] = number_for(i < given.size() && given[i] ? given[i] : plain);
    return numbers;
  }

  [[nodiscard]] const Colors& colors() const { return colors_; }

 private:
  struct Hash {
    std::uint64_t operator()(std::uint64_t key) const { return scramble(key); }
  };

  std::uint32_t number_for(std::optional<Color> color) {
    std::uint64_t key = 0;
    if (color) {
      key = 256 + std::lround(color->alpha * (rounds_ ? 7 : 255));
      for (std::uint8_t* channel : {&color->red, &color->green, &color->blue}) {
        if (rounds_) *channel = (*channel * 31 + 127) / 255 * 255 / 31;
        key = key << 8 | *channel;
      }
    }
    const std::uint32_t number = numbering_(key);
    if (number == colors_.size()) colors_.push_back(color);
    return number;
  }

  bool rounds_;
  Numbering<std::uint64_t, Hash> numbering_{16};
  Colors colors_;
};

std::vector<std::string> paths_of(std::span<const Assembly::Node> nodes) {
  std::vector<std::size_t> parts_within(nodes.size());
  std::size_t parts = 0;
  for (std::size_t i = nodes.size(); i-- > 0;) {
    parts_within[i] += nodes[i].meshes.empty() ? 0 : 1;
    (nodes[i].parent != Assembly::kNoParent ? parts_within[nodes[i].parent] : parts) += parts_within[i];
  }
  // A group without a name, or that holds everything, is no step of a path.
  using Step = std::pair<std::size_t, std::string_view>;  // The node of the step before, and this one's name.
  std::vector<Step> steps;
  std::map<Step, std::array<std::size_t, 2>> namesakes;  // How many there are, and how many have their number.
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Assembly::Node& node = nodes[i];
    Step step{node.parent, node.name};
    if (node.parent != Assembly::kNoParent && steps[node.parent].second.empty()) step.first = steps[node.parent].first;
    if (node.meshes.empty() && (parts_within[i] == parts || parts_within[i] == 0)) step.second = {};
    if (!node.meshes.empty() && node.name.empty() && parts > 1) step.second = "part";
    ++namesakes[steps.emplace_back(step)][0];
  }
  std::vector<std::string> paths(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto [before, name] = steps[i];
    if (name.empty()) continue;
    paths[i] = (before != Assembly::kNoParent ? paths[before] + '/' : "").append(name);
    if (auto& [count, numbered] = namesakes[steps[i]]; count > 1) paths[i] += fmt::format("#{}", ++numbered);
  }
  return paths;
}

std::size_t element_count(const MeshData& mesh) {
  const std::size_t triangles = mesh.faces.indices.size() - 2 * mesh.faces.size();
  const std::size_t segments = mesh.lines.indices.size() - mesh.lines.size();
  return std::max(mesh.points.size(), mesh.marks.size()) + triangles + segments;
}

void append(const IndexLists& lists, std::size_t first_point, bool reversed, IndexLists& all) {
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const std::size_t start = all.indices.size();
    for (const std::uint32_t point : lists[i]) all.indices.push_back(first_point + point);
    if (reversed) std::reverse(&all.indices[start], all.indices.data() + all.indices.size());
    all.ends.push_back(all.indices.size());
  }
}

void append(const MeshData& mesh, const Assembly::Node& node, const std::string& name, MeshData& all) {
  for (const MeshPart& run : mesh.parts) {
    all.parts.push_back({name, run.color ? run.color : node.color, all.faces.size() + run.first_face,
                         all.lines.size() + run.first_line, all.marks.size() + run.first_mark});
  }
  const glm::dmat4& m = node.to_model;
  const std::size_t first_point = all.points.size();
  // A mirror would turn the faces inside out.
  append(mesh.faces, first_point, glm::dot(Vec3(m[0]), glm::cross(Vec3(m[1]), Vec3(m[2]))) < 0, all.faces);
  append(mesh.lines, first_point, false, all.lines);
  for (const std::uint32_t mark : mesh.marks) all.marks.push_back(first_point + mark);
  // A mesh has no more patches than faces, so these numbers are new.
  const std::size_t first_patch = all.patches.size();
  for (const std::uint32_t patch : mesh.patches) all.patches.push_back(first_patch + patch);
  for (const Vec3& point : mesh.points) all.points.emplace_back(m * glm::dvec4(point, 1));
}

}  // namespace

void PaintedMesh::color_by_points(std::span<const Color> colors) {
  std::vector<Color> corners;
  const auto mean = [&](std::span<const std::uint32_t> points) {
    corners.clear();
    for (const std::uint32_t i : points) corners.push_back(colors[i]);
    return mean_of(corners);
  };
  for (std::size_t i = face_colors.size(); i < data.faces.size(); ++i) face_colors.emplace_back(mean(data.faces[i]));
  for (std::size_t i = line_colors.size(); i < data.lines.size(); ++i) line_colors.emplace_back(mean(data.lines[i]));
  for (std::size_t i = mark_colors.size(); i < data.marks.size(); ++i) mark_colors.emplace_back(colors[data.marks[i]]);
}

MeshData in_runs(PaintedMesh mesh) {
  MeshData& data = mesh.data;
  drop_unused_points(data);
  if (mesh.face_colors.empty() && mesh.line_colors.empty() && mesh.mark_colors.empty()) {
    data.parts = {{.color = mesh.color}};
    return std::move(data);
  }
  constexpr std::size_t kMostColors = 1024;
  Palette palette(false);
  std::array<std::vector<std::uint32_t>, 3> numbers;
  for (const bool rounds : {false, true}) {
    palette = Palette(rounds);
    numbers = {palette.numbers_for(mesh.face_colors, data.faces.size(), mesh.color),
               palette.numbers_for(mesh.line_colors, data.lines.size(), mesh.color),
               palette.numbers_for(mesh.mark_colors, data.marks.size(), mesh.color)};
    if (palette.colors().size() <= kMostColors) break;
  }
  const auto by_color = [&](std::span<const std::uint32_t> colors) {
    return Buckets<std::uint32_t>(palette.colors().size(), [&](const auto& file) {
      for (std::uint32_t i = 0; i < colors.size(); ++i) file(colors[i], i);
    });
  };
  const std::array elements{by_color(numbers[0]), by_color(numbers[1]), by_color(numbers[2])};
  MeshData sorted{.points = std::move(data.points)};
  for (std::size_t i = 0; i < palette.colors().size(); ++i) {
    sorted.parts.push_back({"", palette.colors()[i], sorted.faces.size(), sorted.lines.size(), sorted.marks.size()});
    for (const std::uint32_t face : elements[0][i]) {
      sorted.faces.add(data.faces[face]);
      if (!data.patches.empty()) sorted.patches.push_back(data.patches[face]);
    }
    for (const std::uint32_t line : elements[1][i]) sorted.lines.add(data.lines[line]);
    for (const std::uint32_t mark : elements[2][i]) sorted.marks.push_back(data.marks[mark]);
  }
  return sorted;
}

MeshData flattened(Assembly assembly) {
  std::vector<MeshData> meshes;
  meshes.reserve(assembly.meshes.size());
  for (PaintedMesh& mesh : assembly.meshes) meshes.push_back(in_runs(std::move(mesh)));
  std::size_t elements = 0;
  for (Assembly::Node& node : assembly.nodes) {
    std::erase_if(node.meshes, [&](std::size_t mesh) { return meshes[mesh].points.empty(); });
    for (const std::size_t mesh : node.meshes) elements += element_count(meshes[mesh]);
  }
  if (elements == 0) fail("it holds nothing to draw; export it again with something selected");
  if (elements > limits::kElements)
    fail("its copies come to more than {} points, triangles and segments; simplify it", limits::kElements);
  const std::vector<std::string> paths = paths_of(assembly.nodes);
  MeshData all{.unit = assembly.unit, .up = assembly.up};
  for (std::size_t i = 0; i < paths.size(); ++i) {
    for (const std::size_t mesh : assembly.nodes[i].meshes) append(meshes[mesh], assembly.nodes[i], paths[i], all);
  }
  return all;
}

void drop_unused_points(MeshData& mesh) {
  const std::array users{&mesh.faces.indices, &mesh.lines.indices, &mesh.marks};
  std::vector<std::uint8_t> used(mesh.points.size());
  for (const auto* indices : users) {
    for (const std::uint32_t index : *indices) used[index] = 1;
  }
  if (!std::ranges::contains(used, 0)) return;
  std::vector<std::uint32_t> renumbered(used.size());
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < used.size(); ++i) {
    renumbered[i] = kept;
    if (used[i] != 0) mesh.points[kept++] = mesh.points[i];
  }
  mesh.points.resize(kept);
  for (auto* indices : users) {
    for (std::uint32_t& index : *indices) index = renumbered[index];
  }
}

Color mean_of(std::span<const Color> colors) {
  glm::dvec4 sum(0);
  for (const Color& color : colors) sum += glm::dvec4(color.red, color.green, color.blue, 255 * color.alpha);
  return color_of(sum / (255.0 * static_cast<double>(colors.size())));
}

Color color_of(const glm::dvec4& channels) {
  const auto fraction = [&](int i) { return channels[i] > 0 ? std::min(channels[i], 1.0) : 0; };
  const auto byte = [&](int i) { return static_cast<std::uint8_t>(std::lround(255 * fraction(i))); };
  // Exporters that know nothing of alpha write 0, and nobody means a part to be invisible.
  return {byte(0), byte(1), byte(2), byte(3) > 0 ? static_cast<float>(byte(3)) / 255 : 1};
}

}  // namespace limn
