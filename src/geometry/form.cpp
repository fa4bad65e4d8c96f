#include "geometry/form.hpp"

#include <numeric>

#include "geometry/triangulate.hpp"

namespace limn {
namespace {

// Each level halves the tolerance. A solid's triangles grow with its square, so it stops sooner.
constexpr int kCoarsest = 6;
constexpr int kFinestFlat = 22;
constexpr int kFinestSolid = 17;

Vec3 toward_front(const Vec3& normal) {
  const double least = 1e-9 * glm::length(normal);
  const int axis = std::abs(normal.z) > least ? 2 : std::abs(normal.y) > least ? 1 : 0;
  return normal[axis] > 0 ? -normal : normal;
}

// Appends a division of the stamp's form.
void add_stamp(const Stamp& stamp, const Geometry& own, Elements& all) {
  const auto first = static_cast<Index>(all.points.size());
  for (const Vec3& point : own.points) all.points.push_back(stamp(point));
  for (const auto& [a, b, c] : own.triangles) all.triangles.push_back({first + a, first + b, first + c});
  for (const auto& [a, b] : own.segments) all.segments.push_back({first + a, first + b});
  for (const Index mark : own.marks) all.marks.push_back(first + mark);
}

double tolerance_within(const Stamp& stamp, double tolerance) {
  return tolerance / std::max(stamp.scale.x, stamp.scale.y);
}

// The ends of the curve's pieces are marked, since only those get dots.
void add_contour(const Curve::Contour& contour, double tolerance, Elements& outline) {
  const std::vector<Vec3> points = flattened(contour, tolerance);
  const auto first = static_cast<Index>(outline.points.size());
  const auto size = static_cast<Index>(points.size());
  outline.points.append_range(points);
  if (!contour.closed && size > 1)
    outline.line_ends.insert(outline.line_ends.end(),
                             {Index(outline.segments.size()), Index(outline.segments.size() + size - 1)});
  auto piece = contour.pieces.begin();
  for (Index i = 0; i < size; ++i) {
    if (i == 0 || (piece != contour.pieces.end() && points[i] == piece->end)) outline.marks.push_back(first + i);
    if (i > 0 && outline.marks.back() == first + i) ++piece;
    if (i + 1 < size || (contour.closed && size > 2)) outline.segments.push_back({first + i, first + (i + 1) % size});
  }
}

Elements outline_of(const Figure& figure, double tolerance) {
  Elements outline;
  for (const Figure::Region& region : figure.regions) {
    for (const Stamp& stamp : region.stamps)
      add_stamp(stamp, stamp.form->outline(tolerance_within(stamp, tolerance)), outline);
    for (const Curve::Contour& contour : region.outline.contours()) add_contour(contour, tolerance, outline);
  }
  return outline;
}

void add_area(const Figure::Region& region, double tolerance, bool only_closed, Elements& faces) {
  std::vector<std::size_t> sizes;
  const std::size_t first = faces.points.size();
  for (const Curve::Contour& contour : region.outline.contours()) {
    const std::vector<Vec3> points =
        contour.closed || !only_closed ? flattened(contour, tolerance) : std::vector<Vec3>();
    if (points.size() < 3) continue;
    faces.points.append_range(points);
    sizes.push_back(points.size());
  }
  std::vector<Index> indices(faces.points.size() - first);
  std::ranges::iota(indices, first);
  std::vector<Ring> rings;
  Vec3 normal(0);
  for (Ring rest = indices; const std::size_t size : sizes) {
    rings.push_back(rest.first(size));
    rest = rest.subspan(size);
    if (normal == Vec3(0)) normal = toward_front(normal_of(rings.back(), faces.points));
  }
  triangulate(rings, normal, region.even_odd ? FillRule::even_odd : FillRule::non_zero, faces.points, faces.triangles);
}

}  // namespace

Elements faces_of(const Figure& figure, double tolerance, bool only_closed) {
  Elements faces{.parts = {}, .runs = {}};
  for (const Figure::Region& region : figure.regions) {
    faces.runs.push_back({faces.triangles.size(), 0});
    for (const Stamp& stamp : region.stamps)
      add_stamp(stamp, stamp.form->faces(tolerance_within(stamp, tolerance)), faces);
    if (region.stamps.empty()) add_area(region, tolerance, only_closed, faces);
    faces.face_of.resize(faces.triangles.size(), faces.parts.size());
    faces.parts.push_back({.color = region.color});
  }
  return faces;
}

Form::Form(Kind kind, Figure figure) : kind_(kind), figure_(std::move(figure)) {
  for (const Figure::Region& region : figure_.regions) {
    for (const Stamp& stamp : region.stamps) {
      bounds_.add(stamp(stamp.form->bounds().low));
      bounds_.add(stamp(stamp.form->bounds().high));
      curved_ |= stamp.form->is_curved();
    }
    if (region.outline.contours().empty()) continue;
    const Bounds bounds = bounds_of(region.outline);
    bounds_.add(bounds.low);
    bounds_.add(bounds.high);
    for (const Curve::Contour& contour : region.outline.contours())
      curved_ |= !std::ranges::all_of(contour.pieces, &Curve::Piece::straight);
  }
}

Form::Form(Kind kind, const Bounds& bounds, bool curved, Builder build, bool keeps_colors)
    : kind_(kind), curved_(curved), keeps_colors_(keeps_colors), bounds_(bounds), build_(std::move(build)) {}

const Geometry& Form::division(double tolerance, bool is_outline) const {
  const double size = curved_ ? glm::length(bounds_.size()) : 0;
  const double wanted = size > tolerance ? std::ceil(std::log2(size / tolerance)) : 0;
  const int level = static_cast<int>(std::clamp<double>(wanted, kCoarsest, is_flat() ? kFinestFlat : kFinestSolid));
  const auto find = [&] {
    const Division* known = latest_.load(std::memory_order_acquire);
    while (known != nullptr && (known->level != level || known->is_outline != is_outline)) known = known->earlier.get();
    return known;
  };
  if (const Division* known = find()) return known->geometry;
  const std::lock_guard lock(mutex_);
  if (const Division* known = find()) return known->geometry;
  const double met = std::ldexp(size, -level);
  Elements elements;
  under_lock([&] {
    elements = is_outline ? outline_of(figure_, met)
               : build_   ? build_(met)
                          : faces_of(figure_, met, kind_ == Kind::line);
  });
  // A scene may keep thousands of these.
  elements.points.shrink_to_fit();
  elements.triangles.shrink_to_fit();
  elements.segments.shrink_to_fit();
  divisions_ = std::make_unique<const Division>(level, is_outline, std::move(divisions_), std::move(elements));
  latest_.store(divisions_.get(), std::memory_order_release);
  return divisions_->geometry;
}

}  // namespace limn
