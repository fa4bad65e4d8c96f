#include "project/emit.hpp"

#include "project/light.hpp"

namespace limn {
namespace {

// The depth of a point on the eye's side of the near plane.
constexpr double kClipped = -std::numeric_limits<double>::infinity();

std::int8_t facing_of(const Vec3& a, const Vec3& b, const Vec3& c, const Vec2& extent) {
  const double area = cross2(b - a, c - a);
  const double least = kEdgeOn * std::max(extent.x, extent.y);
  return static_cast<std::int8_t>(static_cast<int>(area > least) - static_cast<int>(area < -least));
}

// Turns normals as the matrix turns faces, even if it flattens them.
glm::mat3 normal_matrix(Matrix m) {
  if (const double size = stretch(m); size > 0) m /= size;
  return Matrix(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
}

// Calls each(part, begin, end) for the parts that a range of triangles or segments spans.
template <class Each>
void for_each_part(const Geometry& geometry, std::size_t Elements::Run::*first, std::size_t begin, std::size_t end,
                   const Each& each) {
  const auto& runs = geometry.runs;
  for (std::size_t next = std::ranges::upper_bound(runs, begin, {}, first) - runs.begin(); begin < end; ++next) {
    const std::size_t stop = next < runs.size() ? std::min(end, runs[next].*first) : end;
    each(next - 1, begin, stop);
    begin = stop;
  }
}

}  // namespace

Emitter::Emitter(const Lens& lens, Drawing& drawing, const Instance& instance, Index first_point, std::int8_t* facings,
                 Batch& batch)
    : lens_(lens),
      drawing_(drawing),
      instance_(instance),
      geometry_(*instance.geometry),
      first_point_(first_point),
      points_(drawing.points.data() + first_point),
      facings_(facings),
      outward_(instance.inner_side != 0 ? geometry_.outward().data() : nullptr),
      batch_(batch),
      low_(-drawing.margin),
      high_(drawing.extent() + drawing.margin) {}

bool Emitter::misses_canvas(const Vec2& low, const Vec2& high) const {
  return high.x < low_.x || high.y < low_.y || low.x > high_.x || low.y > high_.y;
}

void Emitter::points(std::size_t begin, std::size_t end) {
  const Lens lens = lens_;
  const Affine to_view = instance_.to_view;
  for (std::size_t i = begin; i < end; ++i) {
    const Vec3 point = to_view(geometry_.points[i]);
    points_[i] = point.z >= lens.near() ? lens(point) : Vec3(0, 0, kClipped);
  }
}

void Emitter::triangles(std::size_t begin, std::size_t end) {
  for_each_part(geometry_, &Elements::Run::first_triangle, begin, end,
                [&](std::size_t part, std::size_t first, std::size_t stop) { part_triangles(part, first, stop); });
}

void Emitter::part_triangles(std::size_t part, std::size_t begin, std::size_t end) {
  const Index index = instance_.surfaces + part;
  const Surface surface = instance_.surfaces != kNoIndex ? drawing_.surfaces[index] : Surface{};
  Buffer<Triangle>* out = surface.pen != kNoIndex ? &batch_.ghosts : nullptr;
  if (instance_.surfaces != kNoIndex && (!surface.unseen() || instance_.occludes)) out = &batch_.triangles;
  const glm::vec3* normals = instance_.shaded ? geometry_.normals().data() : nullptr;
  const glm::mat3 turn = instance_.shaded ? normal_matrix(instance_.to_view.linear) : glm::mat3(1);
  const glm::vec3 fill = channels_of(surface.color);
  const auto color_of = [&](std::size_t t) {
    return normals != nullptr ? rounded_rgb(fill * brightness(turn * normals[t])) : surface.color;
  };
  const Vec3* points = points_;
  const Corners* triangles = geometry_.triangles.data();
  const int inner_side = instance_.inner_side;

  for (std::size_t t = begin; t < end; ++t) {
    const auto [i, j, k] = triangles[t];
    const Vec3 low = glm::min(points[i], glm::min(points[j], points[k]));
    const Vec3 high = glm::max(points[i], glm::max(points[j], points[k]));
    if (low.z == kClipped) {
      facings_[t] = clip_triangle(triangles[t], {{}, color_of(t), index}, out);
      continue;
    }
    const std::int8_t facing = facing_of(points[i], points[j], points[k], high - low);
    facings_[t] = facing;
    if (inner_side != 0 && facing * outward_[t] == inner_side) continue;
    if (out == nullptr || facing == 0 || misses_canvas(low, high)) continue;
    out->push_back({{first_point_ + i, first_point_ + (facing > 0 ? j : k), first_point_ + (facing > 0 ? k : j)},
                    color_of(t),
                    index});
  }
}

// Adds what lies beyond the near plane if it has somewhere to go, and returns the triangle's facing.
std::int8_t Emitter::clip_triangle(const Corners& corners, const Triangle& paint, Buffer<Triangle>* out) {
  std::array<Index, 4> kept{};
  std::array<Vec3, 4> at{};
  std::size_t count = 0;
  for (int side = 0; side < 3 && out != nullptr; ++side) {
    const Index from = corners[side];
    const Index to = corners[(side + 1) % 3];
    if (points_[from].z != kClipped) {
      kept[count] = first_point_ + from;
      at[count++] = points_[from];
    }
    if ((points_[from].z == kClipped) != (points_[to].z == kClipped)) {
      kept[count] = cut(from, to);
      at[count++] = batch_.cuts.back();
    }
  }
  for (std::size_t i = 2; i < count; ++i) {
    const Vec3 low = glm::min(at[0], glm::min(at[i - 1], at[i]));
    const Vec3 high = glm::max(at[0], glm::max(at[i - 1], at[i]));
    const std::int8_t facing = facing_of(at[0], at[i - 1], at[i], high - low);
    if (facing == 0 || misses_canvas(low, high)) continue;
    const std::size_t second = facing > 0 ? i - 1 : i;
    out->push_back({{kept[0], kept[second], kept[2 * i - 1 - second]}, paint.color, paint.surface});
  }
  const auto in_view = [&](int corner) { return instance_.to_view(geometry_.points[corners[corner]]); };
  const Vec3 normal = glm::cross(in_view(1) - in_view(0), in_view(2) - in_view(0));
  return static_cast<std::int8_t>(glm::sign(glm::dot(normal, lens_.ray_to(in_view(0)))));
}

// Always from the end that is kept, so that faces which share the edge get the very same point.
Index Emitter::cut(Index a, Index b) {
  if (points_[a].z == kClipped) std::swap(a, b);
  const Vec3 kept = instance_.to_view(geometry_.points[a]);
  const Vec3 lost = instance_.to_view(geometry_.points[b]);
  const Vec3 point = kept + (lost - kept) * ((lens_.near() - kept.z) / (lost.z - kept.z));
  batch_.cuts.push_back(lens_({point.x, point.y, lens_.near()}));
  return Batch::kCut | static_cast<Index>(batch_.cuts.size() - 1);
}

Index Emitter::pen_for(const Edge& edge) const {
  const Edges kinds = instance_.edges;
  const auto [left, right] = edge.triangles;
  if (right == kNoIndex) return has(kinds, Edges::boundary | Edges::all) ? instance_.pens : kNoIndex;
  const auto is_inner = [&](Index t) { return facings_[t] * outward_[t] == instance_.inner_side; };
  if (outward_ != nullptr && is_inner(left) && is_inner(right)) return kNoIndex;
  if (has(kinds, Edges::silhouette | Edges::all) &&
      facings_[left] != (edge.opposed ? -facings_[right] : facings_[right])) {
    return instance_.pens;
  }
  const bool is_crease = has(kinds, Edges::crease) && edge.flatness < instance_.crease_flatness;
  return !edge.diagonal && (is_crease || has(kinds, Edges::all)) ? instance_.crease_pen : kNoIndex;
}

void Emitter::edges(std::size_t begin, std::size_t end) {
  for (const Edge& edge : std::span(geometry_.edges()).subspan(begin, end - begin)) {
    if (const Index pen = pen_for(edge); pen != kNoIndex) add_segment(edge.ends, pen);
  }
}

void Emitter::segments(std::size_t begin, std::size_t end) {
  for_each_part(geometry_, &Elements::Run::first_segment, begin, end,
                [&](std::size_t part, std::size_t first, std::size_t stop) {
                  const Index pen = instance_.pens + (instance_.pen_per_part ? part : 0);
                  for (std::size_t i = first; i < stop; ++i) add_segment(geometry_.segments[i], pen);
                });
}

void Emitter::add_segment(Ends ends, Index pen) {
  const Vec3& a = points_[ends[0]];
  const Vec3& b = points_[ends[1]];
  Segment segment{{first_point_ + ends[0], first_point_ + ends[1]}, pen};
  if (a.z == kClipped && b.z == kClipped) return;
  if (a.z == kClipped || b.z == kClipped) {
    segment.ends[a.z == kClipped ? 0 : 1] = cut(ends[0], ends[1]);
  } else if (misses_canvas(glm::min(a, b), glm::max(a, b))) {
    return;
  }
  batch_.segments.push_back(segment);
}

void Emitter::dots(std::size_t begin, std::size_t end) {
  const Dots dots = instance_.dots.value_or(Dots{});
  const double radius = dots.diameter / 2;
  for (std::size_t i = begin; i < end && radius > 0; ++i) {
    const Vec3 point = instance_.to_view(instance_.dot(i));
    if (point.z < lens_.near()) continue;
    const Vec2 center = lens_(point);
    const double pixels = radius * lens_.pixels_at(point.z);
    const auto opacity = static_cast<float>(dots.color.alpha * faded(instance_.fade, lens_.scale_at(point.z)));
    if (opacity == 0 || misses_canvas(center - pixels, center + pixels)) continue;
    const double depth = lens_({0, 0, point.z - radius}).z;
    batch_.circles.push_back({{center, depth}, pixels, rgb_of(dots.color), opacity, instance_.source});
  }
}

}  // namespace limn
