#pragma once

#include "project/drawing.hpp"
#include "project/instance.hpp"
#include "project/lens.hpp"

namespace limn {

/// What one job adds to the Drawing.
struct alignas(64) Batch {
  /// Set in an index that means one of `cuts` and not a point of the Drawing.
  static constexpr Index kCut = Index{1} << 31;

  Buffer<Vec3> cuts;  ///< Where edges meet the near plane.
  Buffer<Triangle> triangles;
  Buffer<Triangle> ghosts;
  Buffer<Segment> segments;
  Buffer<Circle> circles;
};

/// Turns the elements of one instance from `begin` to `end` into primitives. Points come first, then triangles,
/// then the rest.
class Emitter {
 public:
  /// `facings` has room for the instance's triangles: 1 if clockwise on the canvas, -1 if not, 0 if edge-on.
  Emitter(const Lens& lens, Drawing& drawing, const Instance& instance, Index first_point, std::int8_t* facings,
          Batch& batch);

  void points(std::size_t begin, std::size_t end);
  void triangles(std::size_t begin, std::size_t end);
  void edges(std::size_t begin, std::size_t end);
  void segments(std::size_t begin, std::size_t end);
  void dots(std::size_t begin, std::size_t end);

 private:
  void part_triangles(std::size_t part, std::size_t begin, std::size_t end);
  std::int8_t clip_triangle(const Corners& corners, const Triangle& paint, Buffer<Triangle>* out);
  void add_segment(Ends ends, Index pen);
  Index cut(Index a, Index b);
  [[nodiscard]] Index pen_for(const Edge& edge) const;
  [[nodiscard]] bool misses_canvas(const Vec2& low, const Vec2& high) const;

  const Lens& lens_;
  const Drawing& drawing_;
  const Instance& instance_;
  const Geometry& geometry_;
  Index first_point_;
  Vec3* points_;
  std::int8_t* facings_;
  const std::int8_t* outward_;
  Batch& batch_;
  Vec2 low_;
  Vec2 high_;
};

}  // namespace limn
