#include "visibility/line_sight.hpp"

#include "geometry/affine.hpp"
#include "visibility/depth_order.hpp"

namespace limn {
namespace {

// An object's own faces must be this many pixels in front of its ink to hide it. Parts of a model that are meant to
// be flush differ by their file's rounding, which zooming in magnifies.
constexpr double kOwnSlack = 0.02;

// A shorter stretch, in pixels, is an artefact of the tolerances. With round ends it would show as a dot.
constexpr double kShortestStretch = 0.05;

// Ink of which less than this comes through what is translucent would change no pixel by more than a level.
constexpr float kFaintest = 1.0F / 255;

// Even where it is hidden, it matters whether the line is between flush faces.
bool needs_beds(const Pen& pen) { return !pen.flush_lines && pen.hidden != kNoIndex; }

}  // namespace

Veil LineSight::veil_for(const Drawing& drawing, const Vec3& from, const Vec3& to, const Pen& pen) {
  const double near = std::min(from.z, to.z);
  return {needs_beds(pen) ? -kAnyDepth : depth_bound(drawing, near - 2 * kOwnSlack * drawing.depth_of_pixel(near), -1)};
}

std::span<const Stretch> LineSight::trace(const Drawing& drawing, const Occluders& occluders, const Vec3& from,
                                          const Vec3& to, const Pen& pen, Rgb color) {
  start(drawing, from, to, pen, color);
  occluders.find(probe_along(drawing, from_, to_), [&](std::span<const Index> items) { return cover(items); });
  return finish();
}

void LineSight::start(const Drawing& drawing, const Vec3& from, const Vec3& to, const Pen& pen, Rgb color) {
  color_ = color;
  drawing_ = &drawing;
  pen_ = &pen;
  from_ = from;
  to_ = to;
  const Vec2 along = to - from;
  const double length = glm::length(along);
  // Of a line seen from its end, only the nearer end can show.
  if (length < kTouching) from_.z = to_.z = std::min(from.z, to.z);
  hair_ = kTouching * (length < kTouching ? direction(31) : Vec2(-along.y, along.x) / length);
  pixel_ = 1 / std::max(length, kTouching);
  for (Side& side : sides_) {
    side.beds.clear();
    side.hidden.clear();
    side.tints.clear();
  }
}

bool LineSight::cover(std::span<const Index> items) {
  const Drawing& drawing = *drawing_;
  return std::ranges::none_of(items, [&](Index item) {
    if (item < drawing.triangles.size()) {
      cover_with(drawing.triangles[item]);
    } else if (item < drawing.triangles.size() + drawing.circles.size()) {
      cover_with(drawing.circles[item - drawing.triangles.size()]);
    }
    return is_all_hidden() && !needs_beds(*pen_);
  });
}

std::span<const Stretch> LineSight::finish() {
  stretches_.clear();
  const auto is_clear = [](const Side& side) { return side.hidden.intervals().empty() && side.tints.empty(); };
  const bool may_be_flush = !sides_[0].beds.empty() && !sides_[1].beds.empty();
  if (!may_be_flush && (is_all_hidden() || is_clear(sides_[0]) || is_clear(sides_[1]))) {
    stretches_.push_back({{}, is_all_hidden() ? Stretch::State::hidden : Stretch::State::seen, color_});
  } else {
    make_stretches();
  }
  return stretches_;
}

// How many pixels behind that object's face the ink may lie and still show. A later object covers ink in its plane.
double LineSight::slack_behind(Index source) const {
  if (source == pen_->source) return kOwnSlack;
  return source < pen_->source ? kTouching : -kTouching;
}

void LineSight::cover_with(const Triangle& triangle) {
  const std::array<Vec3, 3> corners = drawing_->corners_of(triangle);
  const Surface& surface = drawing_->surfaces[triangle.surface];
  const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Vec2 behind(glm::dot(normal, from_ - corners[0]), glm::dot(normal, to_ - corners[0]));
  const double slack = slack_behind(surface.source);
  const auto scale_at = [&](double depth) {
    return drawing_->depth_of_pixel(depth) * normal.z + std::abs(normal.x) + std::abs(normal.y);
  };
  if (!pen_->flush_lines && std::max(std::abs(behind[0]), std::abs(behind[1])) <= kOwnSlack * scale_at(from_.z)) {
    add_beds(corners, normal);
  }
  Interval covered;
  // The slack is at right angles to the face, so for a steep one it would reach far beyond its corners.
  const double far = std::max({corners[0].z, corners[1].z, corners[2].z});
  if (std::min(from_.z, to_.z) < far + kOwnSlack * drawing_->depth_of_pixel(far)) {
    covered.keep_positive(behind[0] - slack * scale_at(from_.z), behind[1] - slack * scale_at(to_.z));
    if (covered.empty()) return;
  }

  const auto [left, right] = within(corners, covered);
  if (left.empty() && right.empty()) return;
  for (const auto& [side, along] : {std::pair(&sides_[0], left), {&sides_[1], right}}) {
    const Tint cover{along,
                     Vec2(from_.z, to_.z) - behind / normal.z,
                     channels_of(triangle.color),
                     surface.hides() ? 1 : surface.opacity,
                     {surface.source, triangle.surface},
                     surface.unites};
    surface.shader == kNoIndex || surface.hides() ? add_cover(*side, cover) : add_patchy_cover(*side, cover, surface);
  }
}

// Walks along a texture a pixel at a time. An image covers inside its 50% alpha contour, and not at all outside.
void LineSight::add_patchy_cover(Side& side, Tint cover, const Surface& surface) const {
  constexpr float kNoticeable = 6;  // Levels.
  if (cover.along.empty()) return;
  const Shader& shader = drawing_->shaders[surface.shader];
  const Interval whole = cover.along;
  const auto steps = static_cast<int>(std::ceil((whole.to - whole.from) / pixel_));
  const auto paint_at = [&](int step) {
    const Vec2 point = glm::mix(from_, to_, std::lerp(whole.from, whole.to, (step + 0.5) / steps));
    const Pixel texel = shader.texture->at(shader.place_of(point));
    const float alpha =
        shader.texture->image() != nullptr ? (texel.alpha >= 128 ? 255.0F : 0.0F) : static_cast<float>(texel.alpha);
    const glm::vec3 color = shader.color_of({texel.red, texel.green, texel.blue, texel.alpha});
    return glm::vec4(alpha > 0 ? color : glm::vec3(0), alpha * surface.opacity);
  };
  for (int first = 0, last = 0; first < steps; first = last) {
    const glm::vec4 paint = paint_at(first);
    const auto is_alike = [&](const glm::vec4& other) {
      return paint.a == 255 ? other.a == 255 : other.a < 255 && glm::distance(paint, other) < kNoticeable;
    };
    while (++last < steps && is_alike(paint_at(last))) continue;
    cover.along = {std::lerp(whole.from, whole.to, 1.0 * first / steps),
                   std::lerp(whole.from, whole.to, 1.0 * last / steps)};
    cover.color = channels_of(rounded_rgb(paint));
    cover.opacity = paint.a / 255;
    if (paint.a > 0) add_cover(side, cover);
  }
}

// What lies within the triangle of the left copy, and of the right.
inline std::array<Interval, 2> LineSight::within(const std::array<Vec3, 3>& corners, Interval along) const {
  std::array<Interval, 2> inside{along, along};
  for (int i = 0; i < 3; ++i) {
    const Vec2 side = corners[(i + 1) % 3] - corners[i];
    const double start = cross2(side, from_ - corners[i]);
    const double end = cross2(side, to_ - corners[i]);
    const double shift = cross2(side, hair_);
    if (std::max(start, end) + std::abs(shift) <= 0) return {{{1, 0}, {1, 0}}};
    inside[0].keep_positive(start + shift, end + shift);
    inside[1].keep_positive(start - shift, end - shift);
  }
  return inside;
}

void LineSight::add_beds(const std::array<Vec3, 3>& corners, const Vec3& normal) {
  const double slope = -glm::dot(Vec2(normal), hair_) / (kTouching * normal.z * drawing_->depth_of_pixel(from_.z));
  const double tilt = std::atan(slope) * 180 / std::numbers::pi;
  const auto [left, right] = within(corners, {});
  if (!left.empty()) sides_[0].beds.push_back({left, tilt});
  if (!right.empty()) sides_[1].beds.push_back({right, -tilt});
}

void LineSight::cover_with(const Circle& circle) {
  const double limit = circle.center.z + slack_behind(circle.source) * drawing_->depth_of_pixel(circle.center.z);
  Interval covered;
  covered.keep_positive(from_.z - limit, to_.z - limit);
  const Vec2 across = hair_ / kTouching;
  const Vec2 offset = circle.center - from_;
  const double aside = glm::dot(offset, across);
  if (covered.empty() || std::abs(aside) >= circle.radius) return;
  const double middle = cross2(offset, across) * pixel_;
  const double half = std::sqrt(circle.radius * circle.radius - aside * aside) * pixel_;
  covered = {std::max(covered.from, middle - half), std::min(covered.to, middle + half)};
  for (Side& side : sides_) {
    add_cover(side, {covered,
                     Vec2(circle.center.z),
                     channels_of(circle.color),
                     circle.hides() ? 1 : circle.opacity,
                     {circle.source, kNoIndex}});
  }
}

void LineSight::add_cover(Side& side, const Tint& cover) const {
  if (cover.along.empty()) return;
  if (cover.opacity == 1) {
    side.hidden.add(cover.along, kTouching * pixel_);
  } else {
    side.tints.push_back(cover);
  }
}

void LineSight::make_stretches() {
  cuts_ = {0, 1};
  for (Side& side : sides_) {
    for (const Interval& hidden : side.hidden.intervals()) cuts_.insert(cuts_.end(), {hidden.from, hidden.to});
    for (const Bed& bed : side.beds) cuts_.insert(cuts_.end(), {bed.along.from, bed.along.to});
    thin_out(*drawing_, side.tints);
    for (const Tint& tint : side.tints) cuts_.insert(cuts_.end(), {tint.along.from, tint.along.to});
    std::ranges::sort(side.tints, {}, [](const Tint& tint) { return tint.along.from; });
    side.active.clear();
  }
  std::ranges::sort(cuts_);

  std::array<std::size_t, 2> next{};
  for (std::size_t i = 1; i < cuts_.size(); ++i) {
    const Interval along{cuts_[i - 1], cuts_[i]};
    if (along.empty()) continue;
    const double middle = (along.from + along.to) / 2;
    for (const int s : {0, 1}) {
      Side& side = sides_[s];
      for (; next[s] < side.tints.size() && side.tints[next[s]].along.from <= middle; ++next[s]) {
        side.active.push_back(&side.tints[next[s]]);
      }
      std::erase_if(side.active, [&](const Tint* tint) { return tint->along.to < middle; });
    }
    if (is_flush_at(middle)) {
      add_stretch({along, Stretch::State::left_out, color_});
    } else if (sides_[0].hidden.holds(middle) && sides_[1].hidden.holds(middle)) {
      add_stretch({along, Stretch::State::hidden, color_});
    } else {
      add_tinted(along);
    }
  }
  absorb_short_stretches();
}

bool LineSight::is_flush_at(double t) const {
  constexpr double kFlushDegrees = 3;
  constexpr double kNone = 360;
  double seen_fold = 0;
  double outer_fold = 0;
  for (const Side& side : sides_) {
    double nearest = kNone;
    double outer = kNone;
    int outer_faces = 0;
    for (const Bed& bed : side.beds) {
      if (!bed.along.holds(t)) continue;
      nearest = std::min(nearest, bed.tilt);
      const auto touches = [&](const Bed& other) {
        return other.along.holds(t) && std::abs(other.tilt - bed.tilt) < kFlushDegrees;
      };
      if (std::ranges::count_if(side.beds, touches) > 1) continue;
      outer = bed.tilt;
      ++outer_faces;
    }
    seen_fold += nearest;
    outer_fold += outer_faces == 1 ? outer : kNone;
  }
  // The face that tilts most toward the eye covers the others. On the far side of two parts those are the faces by
  // which they touch, so there it is the rest that count.
  const bool is_hidden = sides_[0].hidden.holds(t) && sides_[1].hidden.holds(t);
  return std::abs(seen_fold) < kFlushDegrees || (is_hidden && std::abs(outer_fold) < kFlushDegrees);
}

// Blends what is in front of the clearer side, and cuts the stretch where two of those things change places.
void LineSight::add_tinted(Interval along) {
  const auto clutter = [&](const Side& side) {
    Index layers = 0;
    for (const Tint* tint : side.active) layers += tint->layers;
    return std::pair(side.hidden.holds((along.from + along.to) / 2), layers);
  };
  std::vector<const Tint*>& tints = sides_[clutter(sides_[0]) <= clutter(sides_[1]) ? 0 : 1].active;
  while (!along.empty()) {
    const double start = std::min(along.from + kShortestStretch * pixel_, (along.from + along.to) / 2);
    const double slack = kTouching * drawing_->depth_of_pixel(tints.empty() ? 0 : tints[0]->depth_at(start));
    sort_far_to_near(
        std::span(tints), [&](const Tint* tint) { return tint->depth_at(start); }, [&](const Tint*) { return slack; },
        [](const Tint* tint) { return tint->order; });
    Interval kept = along;
    glm::vec3 color = channels_of(color_);
    float clear = 1;
    for (std::size_t i = 0; i < tints.size(); ++i) {
      const bool repeats = i > 0 && tints[i]->unites && tints[i]->order == tints[i - 1]->order;
      if (!repeats) color = glm::mix(color, tints[i]->color, tints[i]->opacity);
      if (!repeats) clear *= 1 - tints[i]->opacity;
      if (i == 0) continue;
      const Vec2 gap = tints[i - 1]->depths - tints[i]->depths + 2 * slack;
      if (const double t = gap[0] / (gap[0] - gap[1]); gap[1] < 0 && t > start) kept.to = std::min(kept.to, t);
    }
    add_stretch(clear > kFaintest ? Stretch{kept, Stretch::State::seen, rounded_rgb(color)}
                                  : Stretch{kept, Stretch::State::left_out, color_});
    along.from = kept.to;
  }
}

void LineSight::add_stretch(const Stretch& stretch) {
  if (!stretches_.empty() && stretches_.back().state == stretch.state && stretches_.back().color == stretch.color) {
    stretches_.back().along.to = stretch.along.to;
  } else {
    stretches_.push_back(stretch);
  }
}

// Each takes the look of the stretch before it; those at the start, of the first that is long enough.
void LineSight::absorb_short_stretches() {
  const auto length_of = [](const Stretch& stretch) { return stretch.along.to - stretch.along.from; };
  const double shortest = std::min(kShortestStretch * pixel_, length_of(std::ranges::max(stretches_, {}, length_of)));
  found_.swap(stretches_);
  stretches_.clear();
  for (const Stretch& stretch : found_) {
    if (length_of(stretch) >= shortest) {
      add_stretch(stretch);
    } else if (!stretches_.empty()) {
      stretches_.back().along.to = stretch.along.to;
    }
  }
  stretches_.front().along.from = 0;
}

}  // namespace limn
