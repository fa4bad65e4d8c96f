#include "geometry/edges.hpp"

#include <glm/geometric.hpp>
#include <numeric>
#include <unordered_map>

#include "base/buckets.hpp"
#include "base/parallel.hpp"
#include "base/sort_few.hpp"

namespace limn {
namespace {

// One triangle's use of an edge, filed under the edge's lower end.
struct Use {
  Index high;
  Index triangle : 31;
  Index rising : 1;
};

Buckets<Use> uses_by_point(const Geometry& mesh) {
  return {mesh.points.size(), mesh.triangles.size(), [&](Index t, const auto& file) {
            const auto side = [&](Index from, Index to) {
              const Index low = std::min(from, to);
              file(low, Use{from ^ to ^ low, t, from < to});
            };
            const auto [a, b, c] = mesh.triangles[t];
            side(a, b);
            side(b, c);
            side(c, a);
          }};
}

// Sorts the uses by their higher end, and returns how many edges they make.
std::size_t sort_uses(std::span<Use> uses) {
  sort_few(uses, [](const Use& use) { return use.high; });
  std::size_t edges = uses.empty() ? 0 : 1;
  for (std::size_t i = 1; i < uses.size(); ++i) edges += uses[i].high != uses[i - 1].high ? 1 : 0;
  return edges;
}

// Faces that leave an edge in one direction lie on each other, as in a double-sided export, and count as one.
std::span<Use> without_doubles(const Geometry& mesh, std::span<Use> uses) {
  constexpr std::size_t kMostUses = 8;
  if (uses.size() <= 2 || uses.size() > kMostUses) return uses;
  const auto side_of = [&](const Use& use) { return mesh.normals()[use.triangle] * (use.rising != 0 ? 1.0F : -1.0F); };
  std::size_t count = 0;
  for (const Use use : uses) {
    const auto is_double = [&](const Use& other) { return glm::distance(side_of(use), side_of(other)) < 1e-4F; };
    if (std::ranges::none_of(uses.first(count), is_double)) uses[count++] = use;
  }
  return uses.first(count);
}

Edge edge_of(const Geometry& mesh, Index low, std::span<const Use> uses) {
  Edge edge{{low, uses[0].high}, {uses[0].triangle, kNoIndex}, 1, false, false, uses.size() == 1, false};
  if (uses.size() != 2) return edge;
  edge.triangles[1] = uses[1].triangle;
  edge.opposed = uses[0].rising == uses[1].rising;
  edge.diagonal = !mesh.face_of.empty() && mesh.face_of[uses[0].triangle] == mesh.face_of[uses[1].triangle];
  if (mesh.patch_of.empty()) return edge;
  const Index patch = mesh.patch_of[uses[0].triangle];
  edge.sharp = patch != mesh.patch_of[uses[1].triangle];
  edge.diagonal = edge.diagonal || (!edge.sharp && patch != kNoIndex);
  return edge;
}

// Exporters close T-junctions with triangles of no area. Such a triangle has no direction of its own, so its edges
// take the triangle beyond its longest side, which is the one that they really lie on.
void see_past_slivers(const Geometry& mesh, Buffer<Edge>& edges) {
  struct Beyond {
    double length = -1;
    Index triangle = kNoIndex;
    bool opposed = false;
  };
  const auto& normals = mesh.normals();
  const auto is_sliver = [&](Index triangle) { return normals[triangle] == glm::vec3(0); };
  if (!std::ranges::contains(normals, glm::vec3(0))) return;
  std::unordered_map<Index, Beyond> beyond;
  std::vector<Edge*> touched;
  for (Edge& edge : edges) {
    if (edge.triangles[1] == kNoIndex || edge.flatness != 0) continue;
    const double length = glm::distance(mesh.points[edge.ends[0]], mesh.points[edge.ends[1]]);
    for (const int side : {0, 1}) {
      if (!is_sliver(edge.triangles[side])) continue;
      Beyond& known = beyond[edge.triangles[side]];
      if (length > known.length) known = {length, edge.triangles[1 - side], edge.opposed};
      touched.push_back(&edge);
    }
  }
  constexpr int kLongestChain = 16;
  for (Edge* edge : touched) {
    for (Index& triangle : edge->triangles) {
      for (int step = 0; step < kLongestChain && is_sliver(triangle); ++step) {
        edge->opposed ^= beyond[triangle].opposed;
        triangle = beyond[triangle].triangle;
      }
    }
    const auto [left, right] = edge->triangles;
    const float flatness = glm::dot(normals[left], normals[right]) * (edge->opposed ? -1.0F : 1.0F);
    edge->flatness = is_sliver(left) || is_sliver(right) ? 1 : flatness;
  }
}

}  // namespace

Buffer<Edge> find_edges(const Geometry& mesh) {
  constexpr std::size_t kChunk = 4096;
  Buckets<Use> filed = uses_by_point(mesh);
  std::vector<std::size_t> firsts(chunk_count(mesh.points.size(), kChunk) + 1);
  parallel_chunks(mesh.points.size(), kChunk, [&](std::size_t chunk, std::size_t begin, std::size_t end) {
    std::size_t count = 0;
    for (std::size_t point = begin; point < end; ++point) count += sort_uses(filed[point]);
    firsts[chunk + 1] = count;
  });
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());

  const auto& normals = mesh.normals();
  Buffer<Edge> edges(firsts.back());
  parallel_chunks(mesh.points.size(), kChunk, [&](std::size_t chunk, std::size_t begin, std::size_t end) {
    Edge* edge = edges.data() + firsts[chunk];
    const std::span<const Use> all(filed[begin].data(), std::to_address(filed[end - 1].end()));
    for (std::size_t point = begin; point < end; ++point) {
      for (std::span<Use> rest = filed[point]; !rest.empty(); ++edge) {
        const std::size_t soon = rest.data() - all.data() + std::size_t{2} * kLookAhead;
        for (const std::size_t use : {soon, soon + 1})
          __builtin_prefetch(&normals[all[std::min(use, all.size() - 1)].triangle]);
        std::size_t count = 1;
        while (count < rest.size() && rest[count].high == rest[0].high) ++count;
        *edge = edge_of(mesh, point, without_doubles(mesh, rest.first(count)));
        if (edge->triangles[1] != kNoIndex) {
          edge->flatness =
              glm::dot(normals[rest[0].triangle], normals[rest[1].triangle]) * (edge->opposed ? -1.0F : 1.0F);
        }
        rest = rest.subspan(count);
      }
    }
  });
  see_past_slivers(mesh, edges);
  return edges;
}

}  // namespace limn
