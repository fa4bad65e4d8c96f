#include "vector/merge.hpp"

#include "base/gather.hpp"
#include "vector/facet.hpp"

namespace limn {
namespace {

// Comparing two polygons takes the product of their corners.
constexpr std::size_t kMostCorners = 128;

// The index sifts a small mesh's triangles much faster than it does polygons.
constexpr std::size_t kManyCorners = 8;
constexpr double kLargeArea = 100;

// A convex polygon that grows by the triangles that follow its first.
class Growth {
 public:
  explicit Growth(const Drawing& drawing) : drawing_(drawing) {}

  /// Returns the first triangle that it could not take.
  Index grow(Index first, Index end) {
    const Triangle& leader = drawing_.triangles[first];
    corners_.assign_range(leader.corners);
    Index next = first + 1;
    for (; next < end && corners_.size() < kMostCorners; ++next) {
      const Triangle& triangle = drawing_.triangles[next];
      if (triangle.color != leader.color || triangle.surface != leader.surface || !take(first, triangle.corners)) break;
    }
    return next;
  }

  [[nodiscard]] Facet facet(Index first) const {
    Facet facet{first, {}, {}};
    facet.outline.reserve(corners_.size());
    for (const Index corner : corners_) {
      facet.bounds.add(drawing_.points[corner]);
      facet.outline.emplace_back(drawing_.points[corner]);
    }
    return facet;
  }

  [[nodiscard]] bool is_worth_keeping() const {
    double twice = 0;
    for (std::size_t i = 2; i < corners_.size(); ++i) twice += cross2(at(i - 1) - at(0), at(i) - at(0));
    return corners_.size() >= kManyCorners || twice > 2 * kLargeArea;
  }

 private:
  [[nodiscard]] const Vec3& at(std::size_t place) const { return drawing_.points[corners_[place % corners_.size()]]; }

  bool take(Index leader, const Corners& triangle) {
    const std::size_t count = corners_.size();
    for (std::size_t side = count; side-- > 0;) {
      const std::size_t shared = std::ranges::find(triangle, corners_[side]) - triangle.begin();
      if (shared == 3 || triangle[(shared + 2) % 3] != corners_[(side + 1) % count]) continue;
      const Index apex = triangle[(shared + 1) % 3];
      const Vec3& point = drawing_.points[apex];
      const bool stays_convex = cross2(at(side) - at(side + count - 1), point - at(side)) >= 0 &&
                                cross2(at(side + 1) - point, at(side + 2) - at(side + 1)) >= 0;
      const double slack = kTouching / 100 * drawing_.depth_of_pixel(point.z);
      if (!stays_convex || !(std::abs(plane_of(drawing_, leader).depth_at(point) - point.z) <= slack)) return false;
      corners_.insert(corners_.begin() + static_cast<std::ptrdiff_t>(side) + 1, apex);
      return true;
    }
    return false;
  }

  const Drawing& drawing_;
  std::vector<Index> corners_;
};

}  // namespace

void merge_facets(Drawing& drawing) {
  const auto merge = [&](std::size_t, Index first, Index end, Buffer<Facet>& out) {
    Growth growth(drawing);
    while (first < end) {
      const Index next = growth.grow(first, end);
      if (next > first + 1 && growth.is_worth_keeping()) out.push_back(growth.facet(first));
      first = next;
    }
  };
  Gatherer<Facet>().run(drawing.triangles.size(), 4096, drawing.facets, merge);
  if (drawing.facets.empty()) return;
  drawing.facet_of.assign(drawing.triangles.size(), kNoIndex);
  for (Index i = 0; const Facet& facet : drawing.facets)
    std::fill_n(&drawing.facet_of[facet.first], facet.outline.size() - 2, i++);
}

}  // namespace limn
