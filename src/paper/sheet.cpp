#include "base/fail.hpp"
#include "base/words.hpp"
#include "limn/shapes.hpp"
#include "paper/drafting.hpp"
#include "paper/layout.hpp"
#include "project/lens.hpp"

namespace limn {
namespace {

constexpr double kGap = 6;           // The least between two views, or a view and the border.
constexpr double kWidestGap = 0.12;  // Of the paper's shorter side. Views farther apart no longer read as one part.
constexpr double kCaptionRoom = 7;

// The model as one view sees it, about the middle of its box, in true millimetres.
struct Aspect {
  Camera camera;
  std::vector<Vec2> points;
  Bounds bounds;

  Aspect(const Mesh& mesh, View view, double unit) : camera(seen_from(view, {.target = mesh.bounds().center()})) {
    const Affine to_view = view_of(camera);
    for (const Vec3& point : mesh.points()) bounds.add({points.emplace_back(to_view(point) * unit), 0});
  }

  [[nodiscard]] Vec2 size() const { return bounds.size(); }

  // Of the points at one limit of an axis, the farthest toward a side of the other: where an extension line starts.
  [[nodiscard]] Vec2 extreme(int axis, double limit, double outward) const {
    return std::ranges::max(points, {}, [&](const Vec2& point) {
      return std::pair(std::abs(point[axis] - limit) <= 1e-5 * size()[axis], point[1 - axis] * outward);
    });
  }
};

struct Aspects {
  Aspect front, top, side, iso;
};

// The front and side views are in one row, and the top view in another. The isometric view is in the corner that
// they leave, or in a column of its own.
struct Plan {
  Vec2 paper;
  double scale;
  double iso_scale;
  bool iso_apart;
};

// The sizes of a plan's cells, and the gaps between them.
struct Grid {
  std::array<double, 3> columns{};
  std::array<double, 2> rows{};
  Vec2 gap{};
  Vec2 edge{};       // The gap at the border.
  double spare = 0;  // Negative if it does not fit.

  Grid(const Aspects& views, const Plan& plan, double margin) {
    const Vec2 front = views.front.size() * plan.scale;
    const double depth = views.top.size().y * plan.scale;
    constexpr double kCaptionWidth = 32;
    const Vec2 iso = glm::max(views.iso.size() * plan.iso_scale + Vec2(0, kCaptionRoom), Vec2(kCaptionWidth, 0));
    const Vec2 corner = plan.iso_apart ? Vec2(depth) : glm::max(iso, depth);
    columns = {front.x, corner.x, plan.iso_apart ? iso.x : 0};
    rows = {front.y, corner.y};
    const Vec2 room = plan.paper - 2 * margin - Vec2(0, kTitleHeight);
    const Vec2 left = room - kDimensionRoom - Vec2(columns[0] + columns[1] + columns[2], rows[0] + rows[1]);
    const Vec2 inner_gaps(plan.iso_apart ? 2 : 1, 1);
    gap = glm::min(left / (inner_gaps + 2.0), std::max(kWidestGap * std::min(plan.paper.x, plan.paper.y), kGap));
    edge = (left - inner_gaps * gap) / 2.0;
    spare = std::min({gap.x, gap.y, plan.iso_apart ? (room.y - iso.y) / 2 : gap.y}) - kGap;
  }
};

// The isometric view has no dimensions, so it may be a step smaller than the others.
std::optional<Plan> plan_at(const Aspects& views, double scale, std::span<const Vec2> papers, double margin) {
  for (const double iso_scale : {scale, standard_scale(0.75 * scale)}) {
    for (const Vec2& paper : papers) {
      const Plan corner{paper, scale, iso_scale, false};
      const Plan apart{paper, scale, iso_scale, true};
      if (Grid(views, corner, margin).spare >= 0) return corner;
      if (Grid(views, apart, margin).spare >= 0) return apart;
    }
  }
  return {};
}

Plan plan_for(const Aspects& views, const Layout& layout) {
  std::vector<Vec2> papers;
  const auto choose_paper = [&](const Vec2& paper) {
    papers = {oriented(paper, layout.orientation.value_or(Orientation::landscape))};
    if (!layout.orientation) papers.push_back(oriented(paper, Orientation::portrait));
    // Paper that is given wider than high is meant that way.
    if (!layout.orientation && paper.x > paper.y) papers.pop_back();
  };
  choose_paper(layout.paper.value_or(kA4));
  for (const char* larger : {"a3", "a2", "a1", "a0", ""}) {
    if (!layout.scale) break;
    if (const auto plan = plan_at(views, *layout.scale, papers, layout.margin)) return *plan;
    if (!layout.paper && *larger != 0) choose_paper(paper_named(larger));
  }
  const double longest = std::max({views.front.size().x, views.front.size().y, views.top.size().y});
  if (longest == 0) fail("the model is a single point, so it has no views to draw");
  for (double scale = standard_scale(papers[0].x / longest); scale * longest > 1;
       scale = standard_scale(0.75 * scale)) {
    const auto plan = plan_at(views, scale, papers, layout.margin);
    if (!plan) continue;
    if (!layout.scale) return *plan;
    fail("at {} the sheet's views do not fit on paper of {}; {} would fit", scale_text(*layout.scale),
         size_text(papers[0]), scale_text(scale));
  }
  fail("paper of {} has no room for a sheet of views; choose larger paper or narrower margins", size_text(papers[0]));
}

// Puts views and their notes on the paper.
class Drafter {
 public:
  Drafter(const Mesh& mesh, const Sheet& sheet, double unit, Scene& scene)
      : scene_(scene),
        model_(
            studio_scene(mesh, {.look = sheet.look, .flush_lines = sheet.flush_lines, .line_width = sheet.line_width})
                .objects[0]),
        thin_{kInk, sheet.line_width / 2},
        unit_(unit),
        in_inches_(unit == unit_named("in") || unit == unit_named("ft")) {
    model_.at(-mesh.bounds().center());
    if (model_.style().stroke) model_.stroke(kInk, sheet.line_width);
    if (sheet.look != Look::technical) return;
    // A section's hatching is drawn with the creases' stroke and must stay thin, and hidden lines would muddle it.
    const bool is_marked = std::ranges::any_of(mesh.parts(), &MeshPart::fine);
    model_.crease_stroke(is_marked ? thin_ : Stroke{kInk, sheet.line_width});
    model_.hidden_stroke(is_marked ? Stroke{"none"} : Stroke{kInk, thin_.width, {2 * kMm, 1 * kMm}});
  }

  [[nodiscard]] std::string_view unit_name() const { return in_inches_ ? "inches" : "millimetres"; }

  void add_note(Object note) { scene_.in_front.push_back(std::move(note.stroke(thin_))); }

  void add_view(std::string name, const Aspect& view, const Vec2& middle, double scale, bool hidden_lines = true) {
    Object model = model_;
    if (!hidden_lines) model.hidden_stroke({"none"});
    scene_.add(group({group({std::move(model)}).rotate({0, view.camera.yaw, 0})}))
        .name(std::move(name))
        .rotate({view.camera.pitch, 0, 0})
        .scale(scale * unit_)
        .at({middle - Vec2(view.bounds.center()) * scale, 0});
  }

  void add_dimension(std::string_view name, const Aspect& view, const Vec2& middle, double scale, int axis,
                     double outward) {
    if (view.size()[axis] * scale < 1e-3) return;
    const auto on_paper = [&](const Vec2& point) { return middle + (point - Vec2(view.bounds.center())) * scale; };
    const std::string figures = in_inches_ ? length_text(view.size()[axis] / 25.4, 3) : length_text(view.size()[axis]);
    add_note(dimension(figures, axis, on_paper(view.extreme(axis, view.bounds.low[axis], outward)),
                       on_paper(view.extreme(axis, view.bounds.high[axis], outward)),
                       on_paper(outward > 0 ? view.bounds.high : view.bounds.low)[1 - axis], outward)
                 .name(fmt::format("{} {}", name, figures)));
  }

 private:
  Scene& scene_;
  Object model_;
  Stroke thin_;
  double unit_;
  bool in_inches_;
};

}  // namespace

Projection projection_named(std::string_view name) {
  return choose<Projection>("angle of projection", name,
                            {{"first", Projection::first_angle}, {"third", Projection::third_angle}});
}

Scene sheet_scene(const Mesh& mesh, const Sheet& sheet, const Layout& layout) {
  check(layout);
  if (mesh.bounds().empty()) fail("the model is empty, so it has no views to draw");
  const bool is_first = sheet.projection == Projection::first_angle;
  const auto aspect = [&](View view) { return Aspect(mesh, view, layout.unit); };
  const Aspects views{aspect(View::front), aspect(View::top), aspect(is_first ? View::left : View::right),
                      aspect(View::iso)};
  const Plan plan = plan_for(views, layout);
  const Grid grid(views, plan, layout.margin);

  // In first angle the rows run down from the border, and in third angle up from the title block.
  const double top = layout.margin;
  const double bottom = plan.paper.y - layout.margin - kTitleHeight;
  const double onward = is_first ? 1 : -1;
  const Vec2 front(layout.margin + grid.edge.x + kDimensionRoom + grid.columns[0] / 2,
                   (is_first ? top : bottom) + onward * (grid.edge.y + kDimensionRoom + grid.rows[0] / 2));
  const Vec2 corner = front + Vec2(grid.gap.x + (grid.columns[0] + grid.columns[1]) / 2,
                                   onward * (grid.gap.y + (grid.rows[0] + grid.rows[1]) / 2));
  const Vec2 side(corner.x, front.y);
  const Vec2 apart(corner.x + grid.gap.x + (grid.columns[1] + grid.columns[2]) / 2, (top + bottom) / 2);
  const Vec2 iso = (plan.iso_apart ? apart : corner) - Vec2(0, kCaptionRoom / 2);

  // A pixel of the canvas is a millimetre.
  const Paper paper{plan.paper, layout.margin, plan.paper / 2.0, 1};
  Scene scene{.canvas = {.width = static_cast<int>(std::ceil(paper.size.x)),
                         .height = static_cast<int>(std::ceil(paper.size.y)),
                         .paper = paper},
              .camera = {.orthographic = true, .vanishing_point = Vec2(0)}};
  Drafter drafter(mesh, sheet, layout.unit, scene);
  drafter.add_view("Front", views.front, front, plan.scale);
  drafter.add_view("Top", views.top, {front.x, corner.y}, plan.scale);
  drafter.add_view(is_first ? "Left" : "Right", views.side, side, plan.scale);
  drafter.add_view("Isometric", views.iso, iso, plan.iso_scale, false);
  drafter.add_dimension("Width", views.front, front, plan.scale, 0, -onward);
  drafter.add_dimension("Height", views.front, front, plan.scale, 1, -1);
  drafter.add_dimension("Depth", views.side, side, plan.scale, 0, -onward);
  drafter.add_note(caption("Isometric " + scale_text(plan.iso_scale),
                           {iso.x, iso.y + views.iso.size().y * plan.iso_scale / 2 + kCaptionRoom}));
  drafter.add_note(border(paper, sheet, scale_text(plan.scale), drafter.unit_name()));
  return scene;
}

}  // namespace limn
