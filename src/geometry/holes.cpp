#include "geometry/holes.hpp"

#include <glm/geometric.hpp>
#include <map>
#include <ranges>

#include "base/disjoint_sets.hpp"
#include "base/hash.hpp"

namespace limn {
namespace {

// How many more triangles run along each side of a rim than back.
std::map<Ends, int> rims_of(const Elements& mesh) {
  constexpr std::ptrdiff_t kMostPoints = 2048;
  // Off the rims, each neighbour comes after a point as often as before it.
  Buffer<std::uint64_t> balance(mesh.points.size(), 0);
  for (const auto [a, b, c] : mesh.triangles) {
    balance[a] += scramble(b) - scramble(c);
    balance[b] += scramble(c) - scramble(a);
    balance[c] += scramble(a) - scramble(b);
  }
  if (std::ssize(balance) - std::ranges::count(balance, 0) > kMostPoints) return {};
  std::map<Ends, int> rims;
  for (const auto [a, b, c] : mesh.triangles) {
    for (const auto [from, to] : {Ends{a, b}, {b, c}, {c, a}}) {
      if (balance[from] == 0 || balance[to] == 0) continue;
      ++rims[{from, to}];
      --rims[{to, from}];
    }
  }
  std::erase_if(rims, [](const auto& rim) { return rim.second <= 0; });
  return rims;
}

}  // namespace

std::vector<Hole> find_holes(const Elements& mesh) {
  const std::map<Ends, int> rims = rims_of(mesh);
  if (rims.empty()) return {};
  DisjointSets connected(mesh.points.size());
  for (const auto& [ends, count] : rims) connected.join(ends[0], ends[1]);
  std::map<Index, Hole> holes;
  for (const auto& [ends, count] : rims) {
    const Index first = connected.find(ends[0]);
    Hole& hole = holes.try_emplace(first, first).first->second;
    hole.bounds.add(mesh.points[ends[0]]);
    hole.normal += glm::cross(mesh.points[ends[1]] - mesh.points[first], mesh.points[ends[0]] - mesh.points[first]);
    hole.is_flipped |= count > 1;
  }
  return {std::from_range, holes | std::views::values};
}

}  // namespace limn
