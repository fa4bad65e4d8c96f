// The nearest line next, and then 2-opt (Croes, 1958) within a window.
#include "vector/tour.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <span>

#include "base/buffer.hpp"
#include "base/parallel.hpp"

namespace limn {
namespace {

double squared(const Vec2& v) { return glm::dot(v, v); }

// A point where the pen can start a line.
struct Entry {
  Vec2 point;
  std::uint32_t line;
  std::uint32_t corner;
};

// A k-d tree in one array: the middle of each range is its root. Branches that have been used up are skipped.
class Entries {
 public:
  explicit Entries(const Page::Path& lines) : taken_(lines.size()) {
    constexpr std::size_t kMostOnALoop = 16;
    for (std::uint32_t i = 0; i < lines.size(); ++i) {
      const auto& [points, closed] = lines[i];
      const std::size_t step = closed ? 1 + points.size() / kMostOnALoop : points.size() - 1;
      for (std::uint32_t corner = 0; corner < points.size(); corner += step)
        nodes_.push_back({{points[corner], i, corner}});
    }
    build(nodes_);
  }

  Entry take_nearest(const Vec2& point) {
    Search search{point};
    visit(nodes_, search);
    taken_[search.best.line] = true;
    return search.best;
  }

 private:
  struct Node {
    Entry entry;
    Vec2 low{};  // The box of its branch.
    Vec2 high{};
    int axis = 0;
    bool spent = false;
  };
  struct Search {
    Vec2 point;
    Entry best{};
    double distance = std::numeric_limits<double>::infinity();  // Squared.
  };

  static void build(std::span<Node> nodes) {
    constexpr std::size_t kWorthAThread = 8192;
    if (nodes.empty()) return;
    Bounds box;
    for (const Node& node : nodes) box.add({node.entry.point, 0});
    const int axis = box.size().x >= box.size().y ? 0 : 1;
    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.begin() + middle, {}, [&](const Node& n) { return n.entry.point[axis]; });
    nodes[middle] = {nodes[middle].entry, box.low, box.high, axis};
    const std::array halves{nodes.first(middle), nodes.subspan(middle + 1)};
    if (nodes.size() > kWorthAThread) return parallel_jobs(2, [&](std::size_t i) { build(halves[i]); });
    for (const std::span<Node> half : halves) build(half);
  }

  // Returns whether the branch is known to be used up.
  bool visit(std::span<Node> nodes, Search& search) const {
    if (nodes.empty()) return true;
    const std::size_t middle = nodes.size() / 2;
    Node& node = nodes[middle];
    if (node.spent || squared(glm::clamp(search.point, node.low, node.high) - search.point) >= search.distance)
      return node.spent;
    const bool taken = taken_[node.entry.line];
    if (const double distance = squared(node.entry.point - search.point); !taken && distance < search.distance) {
      search.best = node.entry;
      search.distance = distance;
    }
    std::array halves{nodes.first(middle), nodes.subspan(middle + 1)};
    if (search.point[node.axis] > node.entry.point[node.axis]) std::swap(halves[0], halves[1]);
    const bool near_spent = visit(halves[0], search);
    const bool far_spent = visit(halves[1], search);
    return node.spent = taken && near_spent && far_spent;
  }

  Buffer<Node> nodes_;
  std::vector<bool> taken_;
};

struct Visit {
  Vec2 in;
  Vec2 out;
  std::uint32_t line;
};

std::vector<Visit> nearest_first(Page::Path& lines, const Vec2& from) {
  Entries entries(lines);
  std::vector<Visit> tour{{from, from, 0}};
  while (tour.size() <= lines.size()) {
    const Entry entry = entries.take_nearest(tour.back().out);
    auto& [points, closed] = lines[entry.line];
    if (closed) std::ranges::rotate(points, points.begin() + entry.corner);
    tour.push_back({entry.point, closed ? entry.point : entry.corner == 0 ? points.back() : points[0], entry.line});
  }
  return tour;
}

// Draws a run of lines backward wherever that shortens the two hops at its ends. Returns whether any did.
bool untangle(std::span<Visit> tour) {
  constexpr std::size_t kMostTries = 3'000'000;
  const std::size_t window = std::max<std::size_t>(kMostTries / tour.size(), 8);
  bool improved = false;
  for (std::size_t first = 1; first < tour.size(); ++first) {
    const Vec2 before = tour[first - 1].out;
    double hop = glm::distance(before, tour[first].in);
    for (std::size_t last = first; last < std::min(first + window, tour.size()); ++last) {
      double gain = hop - glm::distance(before, tour[last].out);
      if (last + 1 < tour.size())
        gain += glm::distance(tour[last].out, tour[last + 1].in) - glm::distance(tour[first].in, tour[last + 1].in);
      if (gain < 1e-6) continue;
      const std::span<Visit> run = tour.subspan(first, last - first + 1);
      std::ranges::reverse(run);
      for (Visit& visit : run) std::swap(visit.in, visit.out);
      hop = glm::distance(before, tour[first].in);
      improved = true;
    }
  }
  return improved;
}

}  // namespace

Page::Path toured(Page::Path lines, const Vec2& from, double reach) {
  constexpr int kMostPasses = 4;
  std::vector<Visit> tour = nearest_first(lines, from);
  for (int pass = 0; pass < kMostPasses && untangle(tour); ++pass) continue;
  Page::Path ordered;
  for (const Visit& visit : std::span(tour).subspan(1)) {
    Page::Polyline& line = lines[visit.line];
    if (line.points[0] != visit.in) std::ranges::reverse(line.points);
    const bool may_join = !ordered.empty() && !ordered.back().closed && !line.closed;
    if (!may_join || glm::distance(end_of(ordered.back()), visit.in) > reach) {
      ordered.push_back(std::move(line));
      continue;
    }
    std::vector<Vec2>& points = ordered.back().points;
    points.insert(points.end(), line.points.begin() + (points.back() == visit.in ? 1 : 0), line.points.end());
  }
  for (auto& [points, closed] : ordered) {
    if (closed || points.size() < 4 || glm::distance(points.front(), points.back()) > reach) continue;
    if (points.front() == points.back()) points.pop_back();
    closed = true;
  }
  return ordered;
}

}  // namespace limn
