#include "project/emit.hpp"
#include "project/rod.hpp"

namespace limn {

Index Emitter::pen_for(const Edge& edge) const {
  const Edges kinds = instance_.edges;
  const auto [left, right] = edge.triangles;
  if (right == kNoIndex) return has(kinds, Edges::boundary | Edges::all) ? instance_.edge_pen : kNoIndex;
  const auto is_inner = [&](Index t) { return facings_[t] * outward_[t] == instance_.mirror; };
  const Vec3& from = points_[edge.ends[0]];
  const Vec3& to = points_[edge.ends[1]];
  if (outward_ != nullptr && is_inner(left) && is_inner(right) &&
      (holes_.empty() || !meets_hole(glm::min(from, to), glm::max(from, to))))
    return kNoIndex;
  if (has(kinds, Edges::silhouette | Edges::all) &&
      facings_[left] != (edge.opposed ? -facings_[right] : facings_[right])) {
    return instance_.edge_pen;
  }
  const bool is_crease = has(kinds, Edges::crease) && (edge.sharp || edge.flatness < instance_.crease_flatness);
  return !edge.diagonal && (is_crease || has(kinds, Edges::all)) ? instance_.crease_pen : kNoIndex;
}

void Emitter::edges(std::size_t begin, std::size_t end) {
  const std::span<const Edge> all = geometry_.edges();
  for (std::size_t i = begin; i < end; ++i) {
    // The lower ends come in order.
    if (has(instance_.edges, Edges::all)) __builtin_prefetch(points_ + all[std::min(i + kLookAhead, end - 1)].ends[1]);
    const Edge& edge = all[i];
    const Index pen = pen_for(edge);
    if (pen == kNoIndex) continue;
    if (drawing_.pens[pen].body == kNoIndex) {
      add_segment(edge.ends, pen);
    } else {
      add_dashes(in_view(edge.ends[0]), in_view(edge.ends[1]), pen, 0);
    }
  }
}

void Emitter::segments(std::size_t begin, std::size_t end) {
  const std::vector<Ends>& all = geometry_.segments;
  const auto goes_on = [&](std::size_t i) { return i > 0 && i < all.size() && all[i - 1][1] == all[i][0]; };
  const auto length_of = [&](std::size_t i) { return glm::distance(in_view(all[i][0]), in_view(all[i][1])); };
  for_each_part(&Elements::Run::first_segment, begin, end, [&](std::size_t part, std::size_t first, std::size_t stop) {
    const bool is_fine = geometry_.parts[part].fine && instance_.fine_pen != kNoIndex;
    const Index pen = is_fine ? instance_.fine_pen : instance_.pens + (instance_.pen_per_part ? part : 0);
    const bool is_solid = drawing_.pens[pen].body != kNoIndex;
    const bool has_solid_dashes = is_solid && drawing_.pens[pen].dashed();
    double travelled = 0;
    for (std::size_t i = first; has_solid_dashes && goes_on(i); --i) travelled += length_of(i - 1);
    for (std::size_t i = first; i < stop; ++i) {
      const auto [from, to] = all[i];
      if (has_solid_dashes) {
        add_dashes(in_view(from), in_view(to), pen, travelled);
        travelled = goes_on(i + 1) ? travelled + length_of(i) : 0;
      } else if (is_solid) {
        add_line(in_view(from), in_view(to), pen, goes_on(i) ? std::optional(in_view(all[i - 1][0])) : std::nullopt,
                 !goes_on(i + 1));
      } else {
        add_segment(all[i], pen);
      }
    }
  });
}

void Emitter::add_segment(Ends ends, Index pen) {
  const Vec3& a = points_[ends[0]];
  const Vec3& b = points_[ends[1]];
  if (a.z == kClipped || b.z == kClipped) return add_line(in_view(ends[0]), in_view(ends[1]), pen);
  if (batch_.misses(glm::min(a, b), glm::max(a, b))) return;
  batch_.segments.push_back({{first_point_ + ends[0], first_point_ + ends[1]}, pen});
}

// Adds ink or a rod between two points in view space. For a rod, see add_rod() about `before` and `ends`.
void Emitter::add_line(Vec3 from, Vec3 to, Index pen, const std::optional<Vec3>& before, bool ends) {
  const double near = lens_.near();
  if (from.z < near && to.z < near) return;
  const bool is_joined = before && before->z >= near && from.z >= near;
  if (from.z < near) from = lens_.on_near_plane(from, to);
  if (to.z < near) to = lens_.on_near_plane(from, to);
  const Pen& paint = drawing_.pens[pen];
  if (paint.body == kNoIndex)
    return batch_.segments.push_back({{batch_.add_point(lens_(from)), batch_.add_point(lens_(to))}, pen});
  const double radius = paint.width / 2;
  const auto knob_at = [&](const Vec3& p) {
    return Knob{{Vec2(lens_(p)), lens_.depth_at(p.z - radius)}, radius * lens_.pixels_at(p.z)};
  };
  if (paint.opacity == 0) return;
  add_rod(is_joined ? std::optional(knob_at(*before)) : std::nullopt, knob_at(from), knob_at(to), ends, paint.color,
          paint.body, batch_);
}

// A piece of a solid stroke that may have dashes. Ink gets its dashes later, on the canvas.
void Emitter::add_dashes(const Vec3& from, const Vec3& to, Index pen, double travelled) {
  constexpr double kMostDashes = 10'000;
  const Vec2 dash = drawing_.pens[pen].dash;
  const double period = dash[0] + dash[1];
  const double length = glm::distance(from, to);
  if (dash[1] == 0 || length == 0 || length > kMostDashes * period) return add_line(from, to, pen);
  const double first = -std::fmod(travelled, period);
  for (int i = 0; first + i * period <= length; ++i) {
    const double start = first + i * period;
    if (start + dash[0] < 0) continue;
    add_line(glm::mix(from, to, std::max(start / length, 0.0)),
             glm::mix(from, to, std::min((start + dash[0]) / length, 1.0)), pen);
  }
}

void Emitter::arrows(std::size_t begin, std::size_t end) {
  for (std::size_t line = begin; line < end; ++line) {
    const std::span<const Ends> all(&geometry_.segments[geometry_.line_ends[2 * line]],
                                    geometry_.line_ends[2 * line + 1] - geometry_.line_ends[2 * line]);
    const auto has_length = [&](const Ends& ends) { return geometry_.points[ends[0]] != geometry_.points[ends[1]]; };
    const auto first = std::ranges::find_if(all, has_length);
    if (first == all.end()) continue;
    const Ends last = *std::find_if(all.rbegin(), all.rend(), has_length);
    if (instance_.arrow != Arrow::end) add_arrowhead(in_view((*first)[1]), in_view((*first)[0]));
    if (instance_.arrow != Arrow::start) add_arrowhead(in_view(last[0]), in_view(last[1]));
  }
}

// Two barbs that face the eye. Those of ink are made later, if their tip shows.
void Emitter::add_arrowhead(const Vec3& from, const Vec3& tip) {
  const Pen& paint = drawing_.pens[instance_.pens];
  const Vec3 ray = glm::normalize(lens_.ray_to(tip));
  const Vec3 across = glm::cross(ray, tip - from);
  if (tip.z < lens_.near() || !(glm::length(across) > 1e-9 * glm::distance(from, tip))) return;
  if (paint.body == kNoIndex) return add_line(from, tip, paint.head);
  const Vec3 aside = glm::normalize(across) * (kBarb * paint.width / 2);
  const Vec3 back = glm::cross(ray, glm::normalize(across)) * (kBarb * paint.width);
  add_line(tip + back + aside, tip, instance_.pens);
  add_line(tip, tip + back - aside, instance_.pens);
}

}  // namespace limn
