#include <bit>

#include "geometry/weld.hpp"
#include "read/models.hpp"
#include "read/scanner.hpp"

namespace limn {
namespace {

constexpr std::size_t kHeaderBytes = 84;
constexpr std::size_t kFacetBytes = 50;
static_assert(std::endian::native == std::endian::little, "binary STL is read in place");

template <class T>
T value_at(const char* bytes) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// STL repeats each corner about six times. Welding as it is read keeps only one of them in memory.
class Facets {
 public:
  explicit Facets(std::size_t expected) : welder_(expected / 2 + expected / 16) {
    mesh_.faces.indices.reserve(3 * expected);
    mesh_.faces.ends.reserve(expected);
  }

  void expect(const Vec3& corner) const { welder_.expect(corner); }

  void add(std::span<const Vec3> corners) {
    // Padding and collapsed facets would add stray points, and those would spoil the framing.
    if (corners[0] == corners[1] && corners[0] == corners[2]) return;
    for (const Vec3& corner : corners) mesh_.faces.indices.push_back(welder_(corner));
    mesh_.faces.ends.push_back(mesh_.faces.indices.size());
  }

  void start_part(std::string_view name) {
    mesh_.parts.push_back({.name = std::string(name), .first_face = mesh_.faces.size()});
  }

  MeshData finish(const InputFile& file) && {
    if (mesh_.faces.empty()) file.fail("the model has no triangles; export it again with something selected");
    mesh_.points = std::move(welder_).take();
    return std::move(mesh_);
  }

 private:
  Welder welder_;
  MeshData mesh_;
};

std::size_t facet_count(const InputFile& file) {
  const std::string_view bytes = file.bytes();
  if (bytes.size() < kHeaderBytes)
    file.fail("too short for a binary STL file; it is cut short, so export or copy it again");
  const std::size_t claimed = value_at<std::uint32_t>(&bytes[kHeaderBytes - 4]);
  const std::size_t held = (bytes.size() - kHeaderBytes) / kFacetBytes;
  // Programs that write to a pipe cannot go back to fill in the count.
  if (claimed == 0 && bytes.size() == kHeaderBytes + held * kFacetBytes) return held;
  const bool has_more =
      held > claimed &&
      bytes.substr(kHeaderBytes + claimed * kFacetBytes).find_first_not_of(std::string_view("\0 \r\n", 4)) !=
          std::string_view::npos;
  if (held < claimed || has_more) {
    file.fail(fmt::format("its header says {} triangles, but it holds {}; it is {}, so export or copy it again",
                          claimed, held, has_more ? "damaged or not STL" : "cut short or damaged"));
  }
  return claimed;
}

MeshData read_binary(const InputFile& file) {
  const std::size_t count = facet_count(file);
  const auto corners_of = [first = file.bytes().data() + kHeaderBytes](std::size_t facet) {
    const auto corners = value_at<std::array<glm::vec3, 3>>(first + facet * kFacetBytes + sizeof(glm::vec3));
    return std::array<Vec3, 3>{corners[0], corners[1], corners[2]};
  };
  constexpr std::size_t kAhead = 8;
  Facets facets(count);
  for (std::size_t facet = 0; facet < count; ++facet) {
    for (const Vec3& corner : corners_of(std::min(facet + kAhead, count - 1))) facets.expect(corner);
    const auto corners = corners_of(facet);
    if (!std::ranges::all_of(corners, [](const Vec3& corner) { return is_sane(corner); })) {
      file.fail(
          fmt::format("triangle {} has a corner that is NaN or beyond ±{:g}; repair the model and export it again",
                      facet + 1, limits::kMagnitude));
    }
    facets.add(corners);
  }
  return std::move(facets).finish(file);
}

MeshData read_text(const InputFile& file) {
  constexpr std::size_t kUsualFacetBytes = 200;
  Scanner scanner(file, file.text());
  Facets facets(file.bytes().size() / kUsualFacetBytes);
  std::vector<Vec3> corners;
  bool in_solid = false;
  for (std::string_view word; !(word = scanner.word_on_any_line()).empty();) {
    if (is_word(word, "solid")) {
      facets.start_part(scanner.rest_of_line());
      in_solid = true;
    } else if (!in_solid) {
      scanner.fail(fmt::format("expected 'solid' but found {}; this is not an STL model", in_quotes(word)));
    } else if (is_word(word, "vertex")) {
      corners.push_back(scanner.point());
    } else if (is_word(word, "normal")) {
      // Normals are often wrong or NaN, and follow from the corners anyway.
      for (int i = 0; i < 3; ++i) scanner.word();
    } else if (is_word(word, "endloop")) {
      if (corners.size() < 3) scanner.fail("a facet needs three vertices; export the model again");
      facets.add(corners);
      corners.clear();
    } else if (is_word(word, "endsolid") || (is_word(word, "end") && is_word(scanner.word(), "solid"))) {
      if (!corners.empty()) scanner.fail("a facet has no 'endloop'; export the model again");
      scanner.rest_of_line();
      in_solid = false;
    } else if (is_word(word, "color")) {
      scanner.rest_of_line();
    } else if (!is_word(word, "facet") && !is_word(word, "outer") && !is_word(word, "loop") &&
               !is_word(word, "endfacet")) {
      scanner.fail(fmt::format("unexpected {}; the file is damaged or cut short, so export it again", in_quotes(word)));
    }
  }
  if (in_solid) scanner.fail("the file ends before 'endsolid'; it is cut short, so export or copy it again");
  return std::move(facets).finish(file);
}

}  // namespace

MeshData read_stl(const InputFile& file) {
  // Many binary files begin with "solid" too, but their count and first facets have zero bytes, and text has none.
  // But a text file may be padded with them.
  const std::string_view start = file.bytes().substr(0, kHeaderBytes + 10 * kFacetBytes);
  const std::size_t zero = start.find('\0');
  const bool is_padded = zero >= kHeaderBytes && lower_case(start.substr(0, zero)).contains("endsolid");
  return zero == std::string_view::npos || is_padded ? read_text(file) : read_binary(file);
}

}  // namespace limn
