#pragma once

#include "project/batch.hpp"
#include "project/instance.hpp"
#include "project/lens.hpp"
#include "project/light.hpp"

namespace limn {

/// Turns the elements of one instance from `begin` to `end` into primitives. Points come first, then triangles,
/// then the rest.
class Emitter {
 public:
  /// `facings` has room for the instance's triangles; see facing_of().
  Emitter(const Lens& lens, const Lighting& lighting, Drawing& drawing, const Instance& instance, Index first_point,
          std::int8_t* facings, Batch& batch)
      : lens_(lens),
        lighting_(lighting),
        drawing_(drawing),
        instance_(instance),
        geometry_(*instance.geometry),
        first_point_(first_point),
        points_(drawing.points.data() + first_point),
        facings_(facings),
        outward_(instance.culls ? geometry_.shells().outward.data() : nullptr),
        holes_(instance.culls ? holes_on_canvas() : std::vector<Bounds>()),
        batch_(batch) {}

  void points(std::size_t begin, std::size_t end);
  void triangles(std::size_t begin, std::size_t end);
  void edges(std::size_t begin, std::size_t end);
  void segments(std::size_t begin, std::size_t end);
  void arrows(std::size_t begin, std::size_t end);
  void dots(std::size_t begin, std::size_t end);

 private:
  /// The depth of a point on the eye's side of the near plane.
  static constexpr double kClipped = -std::numeric_limits<double>::infinity();

  /// How one side of a part's faces is drawn.
  struct Side {
    Buffer<Triangle>* out = nullptr;
    Index surface = kNoIndex;
    Rgb color = 0;
  };

  [[nodiscard]] Vec3 in_view(Index point) const { return instance_.to_view(geometry_.points[point]); }

  [[nodiscard]] std::vector<Bounds> holes_on_canvas() const;
  [[nodiscard]] bool meets_hole(const Vec2& low, const Vec2& high) const {
    return std::ranges::any_of(holes_, [&](const Bounds& hole) {
      const Vec2 gap = glm::max(Vec2(hole.low) - high, low - Vec2(hole.high));
      return std::max(gap.x, gap.y) < 0;
    });
  }

  void part_triangles(std::size_t part, std::size_t begin, std::size_t end);
  [[nodiscard]] Side side_for(Index surface) const;
  [[nodiscard]] std::int8_t facing_in_view(const Corners& corners) const;
  void add_toon(std::size_t triangle, const glm::mat3& turn, const Side& side);
  void add_hatching(std::size_t triangle, const glm::mat3& turn);
  void add_hatching(const std::array<Vec3, 3>& corners, const std::array<Vec3, 3>& normals);
  void add_clipped(std::span<const Vec3> corners, Rgb color, const Side& side);

  [[nodiscard]] Index pen_for(const Edge& edge) const;
  void add_segment(Ends ends, Index pen);
  void add_line(Vec3 from, Vec3 to, Index pen, const std::optional<Vec3>& before = {}, bool ends = true);
  void add_dashes(const Vec3& from, const Vec3& to, Index pen, double travelled);
  void add_arrowhead(const Vec3& from, const Vec3& tip);

  /// Calls each(part, begin, end) for the parts that a range of triangles or segments spans.
  template <class Each>
  void for_each_part(std::size_t Elements::Run::* first, std::size_t begin, std::size_t end, const Each& each) const {
    const auto& runs = geometry_.runs;
    for (std::size_t next = std::ranges::upper_bound(runs, begin, {}, first) - runs.begin(); begin < end; ++next) {
      const std::size_t stop = next < runs.size() ? std::min(end, runs[next].*first) : end;
      each(next - 1, begin, stop);
      begin = stop;
    }
  }

  const Lens& lens_;
  const Lighting& lighting_;
  const Drawing& drawing_;
  const Instance& instance_;
  const Geometry& geometry_;
  Index first_point_;
  Vec3* points_;
  std::int8_t* facings_;
  const std::int8_t* outward_;
  std::vector<Bounds> holes_;
  Batch& batch_;
};

}  // namespace limn
