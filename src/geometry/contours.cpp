#include "geometry/contours.hpp"

#include <numeric>

#include "base/require.hpp"
#include "geometry/triangulate.hpp"

namespace limn {
namespace {

// People often close a ring by typing its first point again.
std::size_t distinct_size(const std::vector<Vec3>& line, bool closed) {
  return line.size() - (closed && line.size() > 2 && line.front() == line.back() ? 1 : 0);
}

Elements outline_of(std::span<const std::vector<Vec3>> lines, bool closed) {
  Elements outline;
  for (const std::vector<Vec3>& line : lines) {
    const auto first = static_cast<Index>(outline.points.size());
    const auto size = static_cast<Index>(distinct_size(line, closed));
    for (Index i = 0; i < size; ++i) {
      outline.points.push_back(require_sane("a point's coordinate", line[i]));
      if (i + 1 < size || (closed && size > 2)) outline.segments.push_back({first + i, first + (i + 1) % size});
    }
  }
  outline.given_points = outline.points.size();
  return outline;
}

}  // namespace

Contours::Contours(std::span<const std::vector<Vec3>> lines, bool closed)
    : outline_(outline_of(lines, closed)), closed_(closed) {
  for (const std::vector<Vec3>& line : lines) sizes_.push_back(distinct_size(line, closed));
}

const Geometry& Contours::face() const {
  return *face_.get([&] {
    std::vector<Index> indices(outline_.points.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<Ring> rings;
    for (Ring rest = indices; const std::size_t size : sizes_) {
      rings.push_back(rest.first(size));
      rest = rest.subspan(size);
    }
    Elements face{.points = outline_.points};
    triangulate(rings, face.points, face.triangles);
    face.face_of.assign(face.triangles.size(), 0);
    return std::make_unique<Geometry>(std::move(face));
  });
}

}  // namespace limn
