#include "vector/stacking.hpp"

#include <numeric>
#include <ranges>

#include "base/gather.hpp"
#include "vector/composer.hpp"
#include "vector/pile.hpp"
#include "vector/schedule.hpp"
#include "vector/washes.hpp"
#include "visibility/depth_order.hpp"

namespace limn {
namespace {

using enum Precedence::Extent;

bool may_stay_loose(const Drawing& drawing, Index item) {
  // Viewers lose precision on a circle far larger than the page.
  const double hugest = 4 * glm::length(drawing.extent());
  if (const Circle* circle = circle_of(drawing, item)) return !circle->unseen() && circle->radius < hugest;
  const Surface& surface = drawing.surfaces[drawing.triangles[item].surface];
  if (surface.ellipse != kNoIndex) return drawing.ellipses[surface.ellipse].radii.x < hugest;
  if (surface.shader == kNoIndex) return !surface.hides();
  const Shader& shader = drawing.shaders[surface.shader];
  return shader.texture->image() != nullptr || (!surface.hides() && is_even_in(shader, {Vec2(0), drawing.extent()}));
}

// Labels are quick to stack whole and slow to carve. But one that is tangled makes all else be carved again, which
// does not pay if they are the lesser part.
bool is_mostly_labels(const Drawing& drawing) {
  if (std::ranges::none_of(drawing.surfaces, is_plain_label)) return false;
  const auto in_label = [&](const Triangle& triangle) { return is_plain_label(drawing.surfaces[triangle.surface]); };
  return 2 * std::ranges::count_if(drawing.triangles, in_label) > std::ssize(drawing.triangles);
}

Convex box_of(const std::vector<Loop>& loops) {
  Bounds box;
  for (const Loop& loop : loops) {
    for (const Loop::Corner& corner : loop.corners) box.add({corner.point, 0});
  }
  if (box.empty()) return {};
  return {Vec2(box.low), {box.high.x, box.low.y}, Vec2(box.high), {box.low.x, box.high.y}};
}

template <class OutlineAt>
Buffer<Box> boxes_around(const Drawing& drawing, std::size_t count, const OutlineAt& outline_at) {
  Buffer<Box> boxes(count);
  parallel_for(count, [&](Index i) {
    const Rect rect = rect_around(outline_at(i));
    boxes[i] = box_around(drawing, {Vec3(rect.low, 0), Vec3(rect.high, 0)});
  });
  return boxes;
}

// In constraints, the things that may stay loose come first, then the cells.
class Stacker {
 public:
  explicit Stacker(const Drawing& drawing)
      : drawing_(drawing),
        stacks_labels_(is_mostly_labels(drawing)),
        in_cells_(drawing.triangles.size() + drawing.circles.size()),
        thing_of_(in_cells_.size()) {
    const auto is_in_facet = [&](Index item) {
      const Facet* facet = drawing.facet_at(item);
      return facet != nullptr && facet->first != item;
    };
    items_ = numbers_where(in_cells_.size(), [&](Index item) {
      const bool is_loose = !is_in_facet(item) && (may_stay_loose(drawing, item) || is_in_label(item));
      in_cells_[item] = is_loose || is_in_facet(item) ? 0 : 1;
      if (is_loose) thing_of_[item] = kNoIndex;
      return is_loose;
    });
  }

  Stacking run(const Progress& progress) && {
    if (!items_.empty()) list_things();
    if (!items_.empty()) order_things();
    Stacking stacking;
    std::vector<Before> constraints;
    // Cutting one thing into cells can tangle another, so this repeats. It seldom takes more than two rounds.
    do {
      stacking.cells = find_cells(drawing_, cell_items(), progress);
      if (items_.empty()) break;
      constraints = among_things_;
      order_against(stacking.cells, constraints);
    } while (cut_up(constraints, things_.size() + stacking.cells.cells.size()));
    lay_out(constraints, stacking);
    return stacking;
  }

 private:
  [[nodiscard]] bool is_in_label(Index item) const {
    return stacks_labels_ && item < drawing_.triangles.size() &&
           is_plain_label(drawing_.surfaces[drawing_.triangles[item].surface]);
  }

  [[nodiscard]] Buffer<Index> cell_items() const {
    return numbers_where(in_cells_.size(), [&](Index item) { return in_cells_[item] != 0; });
  }

  // Leaves out the things that are wholly hidden.
  void list_things() {
    const std::vector<std::uint8_t> shows = find_uncovered(drawing_, cell_items(), items_);
    const std::size_t faces = std::ranges::lower_bound(items_, drawing_.triangles.size()) - items_.begin();
    sheets_ = sheets_of(drawing_, std::span(items_).first(faces), shows);
    struct Shown {
      double depth;
      Index source;
      Index item;
    };
    const auto circle_at = [&](std::size_t i) {
      const Circle& circle = *circle_of(drawing_, items_[faces + i]);
      return Shown{circle.center.z, circle.source, shows[faces + i] != 0 ? items_[faces + i] : kNoIndex};
    };
    Buffer<Shown> circles =
        filtered(items_.size() - faces, circle_at, [](const Shown& circle) { return circle.item != kNoIndex; });
    sort_far_to_near(
        std::span(circles), [](const Shown& circle) { return circle.depth; },
        [&](const Shown& circle) { return kTouching * drawing_.depth_of_pixel(circle.depth); },
        [](const Shown& circle) { return std::pair(circle.source, circle.item); });
    things_.resize(sheets_.size() + circles.size());
    label_boxes_.resize(sheets_.size());
    parallel_chunks(things_.size(), 256, [&](std::size_t, Index begin, Index end) {
      for (Index thing = begin; thing < end; ++thing) {
        things_[thing] = thing < sheets_.size() ? sheets_[thing].item : circles[thing - sheets_.size()].item;
        for (const Index item : thing < sheets_.size() ? sheets_[thing].faces : std::span(&things_[thing], 1))
          thing_of_[item] = thing;
        if (is_in_label(things_[thing])) label_boxes_[thing] = box_of(sheets_[thing].loops);
      }
    });
    items_ = those_where(items_, [&](Index item) { return thing_of_[item] != kNoIndex; });
  }

  // Calls relate(item, its outline, probe, scratch, constraints) for each loose item. A label comes only
  // once, with its box for an outline.
  template <class Relate>
  void add_constraints(std::vector<Before>& constraints, const Relate& relate) const {
    Buffer<Before> found;
    Gatherer<Before>().run(
        items_.size(), 64, found, [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Before>& out) {
          Convex outline;
          std::array<Convex, 2> scratch;
          for (const Index item : std::span(items_).subspan(begin, end - begin)) {
            if (!is_in_label(item)) {
              outline_of(drawing_, item, outline);
            } else {
              outline = item == things_[thing_of_[item]] ? label_boxes_[thing_of_[item]] : Convex();
            }
            if (outline.empty()) continue;
            const Rect rect = rect_around(outline);
            relate(item, outline, Probe{(rect.low + rect.high) / 2.0, (rect.high - rect.low) / 2.0, kAnyDepth}, scratch,
                   out);
          }
          std::ranges::sort(out);
          out.erase(std::unique(out.begin(), out.end()), out.end());
        });
    constraints.append_range(found);
  }

  // Circles alone are in order already, and circles, balls and labels of one colour need none.
  [[nodiscard]] bool may_need_order() const {
    if (drawing_.triangles.empty() && !std::ranges::contains(in_cells_, 1)) return false;
    const Paint first = paint_of(drawing_, things_[0]);
    const auto stands_out = [&](Index item) {
      const bool is_plain = circle_of(drawing_, item) != nullptr || is_in_label(item) ||
                            drawing_.surfaces[drawing_.triangles[item].surface].ellipse != kNoIndex;
      return !is_plain || !paint_of(drawing_, item).commutes_with(first);
    };
    return !those_where(items_, stands_out).empty();
  }

  void order_overlaps() {
    std::vector<Index> pile_of(things_.size(), kNoIndex);
    for (const auto& [number, pile] : std::views::enumerate(piles_among(drawing_, sheets_))) {
      for (const Index sheet : pile) pile_of[sheet] = number;
      for (std::size_t i = 1; i < pile.size(); ++i) among_things_.push_back({pile[i - 1], pile[i]});
    }
    // The tallest pile is not indexed, so its panes do not even find each other. A label is indexed as its box.
    Occluders others;
    others.build(drawing_,
                 those_where(items_, [&](Index item) { return pile_of[thing_of_[item]] != 0 && !is_in_label(item); }));
    const Buffer<Index> labels =
        numbers_where(sheets_.size(), [&](Index sheet) { return !label_boxes_[sheet].empty(); });
    BoxTree label_tree;
    label_tree.build(
        boxes_around(drawing_, labels.size(), [&](Index i) -> ConvexView { return label_boxes_[labels[i]]; }), labels);
    const auto relate = [&](Index item, const Convex& outline, const Probe& probe, auto& scratch, Buffer<Before>& out) {
      label_tree.for_each(probe, [&](Index label) {
        if (needs_order(item, things_[label]) && (!is_in_label(item) || label < thing_of_[item]))
          order_pair(item, outline, things_[label], label_boxes_[label], scratch[1], out);
      });
      if (is_in_label(item)) return;
      const Index pile = pile_of[thing_of_[item]];
      others.for_each(probe, [&](Index other) {
        const bool is_own_turn = pile == 0 || (other < item && (pile == kNoIndex || pile != pile_of[thing_of_[other]]));
        if (!is_own_turn || !needs_order(item, other) || order_circles(item, other, out)) return;
        outline_of(drawing_, other, scratch[0]);
        order_pair(item, outline, other, scratch[0], scratch[1], out);
      });
    };
    add_constraints(among_things_, relate);
  }

  void order_things() {
    // Translucent paths that abut leave a faint seam, which cells do not. That is worth cutting them for, unless it
    // would cut the circles behind them too. A sheet that is too long for one path must be cut in any case.
    const bool has_circles = things_.size() > sheets_.size();
    must_cut_.resize(things_.size());
    for (Index sheet = 0; sheet < sheets_.size(); ++sheet) {
      std::size_t points = 0;
      for (const Loop& loop : sheets_[sheet].loops) points += loop.corners.size() + 1;
      must_cut_[sheet] = (sheets_[sheet].abuts && !has_circles) || points > kMostPoints;
      if (must_cut_[sheet]) among_things_.push_back({sheet, sheet});
    }
    if (among_things_.size() < things_.size() && may_need_order()) order_overlaps();
    cut_up(among_things_, things_.size());
  }

  // Paints of one colour give the same in either order, but one path cannot blend with itself.
  [[nodiscard]] bool needs_order(Index item, Index other) const {
    if (must_cut_[thing_of_[item]] && must_cut_[thing_of_[other]]) return false;
    const Paint paint = paint_of(drawing_, item);
    return thing_of_[item] != thing_of_[other] ? !paint.commutes_with(paint_of(drawing_, other))
                                               : paint.united == kNoIndex;
  }

  // False unless both are circles, which are numbered from far to near.
  bool order_circles(Index item, Index other, Buffer<Before>& out) const {
    const Circle* a = circle_of(drawing_, item);
    const Circle* b = circle_of(drawing_, other);
    if (a == nullptr || b == nullptr) return false;
    if (glm::distance(Vec2(a->center), Vec2(b->center)) < a->radius + b->radius)
      out.push_back({std::min(thing_of_[item], thing_of_[other]), std::max(thing_of_[item], thing_of_[other])});
    return true;
  }

  void order_pair(Index item, ConvexView outline, Index other, ConvexView other_outline, Convex& scratch,
                  Buffer<Before>& out) const {
    const Precedence ahead =
        precedence(drawing_, plane_of(drawing_, item), outline, plane_of(drawing_, other), other_outline, scratch);
    if (ahead.somewhere_ahead()) out.push_back({thing_of_[other], thing_of_[item]});
    if (ahead.somewhere_behind()) out.push_back({thing_of_[item], thing_of_[other]});
  }

  void order_against(const Cells& cells, std::vector<Before>& constraints) const {
    if (cells.cells.empty()) return;
    BoxTree tree;
    tree.build(boxes_around(drawing_, cells.cells.size(), [&](Index i) { return cells.outlines[i]; }));
    add_constraints(
        constraints, [&](Index item, const Convex& outline, const Probe& probe, auto& scratch, Buffer<Before>& out) {
          const Index thing = thing_of_[item];
          const Plane plane = plane_of(drawing_, item);
          tree.for_each(probe, [&](Index index) {
            const Cell& cell = cells.cells[index];
            const auto ahead_of = [&](Index other) {
              return precedence(drawing_, plane, outline, plane_of(drawing_, other), cells.outlines[index], scratch[0]);
            };
            const auto of_top = ahead_of(cell.top);
            if (of_top.extent == apart) return;
            const bool commutes = cell.one_tint && paint_of(drawing_, cell.top).commutes_with(paint_of(drawing_, item));
            const auto of_base = cell.base == cell.top   ? of_top
                                 : cell.base != kNoIndex ? ahead_of(cell.base)
                                                         : Precedence{apart};
            const Index node = things_.size() + index;
            if (of_top.extent == everywhere || (commutes && !of_base.somewhere_behind())) {
              if (cell.alpha > 0) out.push_back({node, thing});
            } else if (of_base.extent == nowhere && cell.alpha == 1) {
              out.push_back({thing, node});
            } else {
              out.push_back({thing, thing});  // It shows among the cell's layers, or must be rubbed out.
            }
          });
        });
  }

  // Sends the tangled things to the cells, with all that shows through them. False if there are none.
  bool cut_up(std::span<const Before> constraints, std::size_t nodes) {
    if (constraints.empty()) return false;
    // What is tangled with itself needs no search, and must not make others seem to lie between two cycles.
    std::vector<Index> pending;
    std::vector<bool> is_cut(things_.size());
    for (const Before& constraint : constraints) {
      if (constraint.earlier == constraint.later) pending.push_back(constraint.later);
    }
    const bool searched = pending.empty();
    if (searched) pending = tangled(nodes, constraints);
    std::erase_if(pending, [&](Index node) { return node >= things_.size(); });
    if (pending.empty()) return false;

    const Buckets<Index> behind(things_.size(), [&](const auto& file) {
      for (const Before& constraint : among_things_) file(constraint.later, constraint.earlier);
    });
    while (!pending.empty()) {
      const Index thing = pending.back();
      pending.pop_back();
      if (is_cut[thing]) continue;
      is_cut[thing] = true;
      if (!paint_of(drawing_, things_[thing]).hides()) pending.append_range(behind[thing]);
    }
    for (const Index item : items_) in_cells_[item] = is_cut[thing_of_[item]] ? 1 : 0;
    std::erase_if(items_, [&](Index item) { return in_cells_[item] != 0; });
    std::erase_if(among_things_,
                  [&](const Before& constraint) { return is_cut[constraint.earlier] || is_cut[constraint.later]; });
    if (!searched) cut_up(among_things_, things_.size());
    return true;
  }

  void lay_out(std::span<const Before> constraints, Stacking& stacking) {
    stacking.levels.assign(stacking.cells.cells.size(), 0);
    if (items_.empty()) return;
    const auto keep = [&](Index thing) {
      if (in_cells_[things_[thing]] != 0) return;
      stacking.loose.push_back(
          {things_[thing], thing < sheets_.size() ? std::move(sheets_[thing].loops) : std::vector<Loop>()});
    };
    stacking.loose.reserve(things_.size());
    if (constraints.empty()) {
      for (Index thing = 0; thing < things_.size(); ++thing) keep(thing);
      return;
    }
    // An object's cells stay together if they can, and go before the loose things if they can.
    std::vector<Index> keys(things_.size());
    std::ranges::iota(keys, drawing_.sources.size());
    for (const Cell& cell : stacking.cells.cells) keys.push_back(paint_of(drawing_, cell.top).source);
    std::vector<Index> levels(keys.size());
    std::vector<Index> last_levels(drawing_.sources.size());
    for (const Index node : schedule(keys, constraints)) {
      levels[node] = stacking.loose.size();
      if (node < things_.size()) {
        keep(node);
      } else {
        last_levels[keys[node]] = levels[node];
      }
    }
    // If they cannot, those that need not go early wait for the last.
    for (std::size_t cell = 0; cell < stacking.levels.size(); ++cell)
      stacking.levels[cell] = last_levels[keys[things_.size() + cell]];
    for (const auto [earlier, later] : constraints) {
      if (earlier < things_.size()) continue;
      Index& level = stacking.levels[earlier - things_.size()];
      level = std::min(level, levels[later]);
    }
  }

  const Drawing& drawing_;
  bool stacks_labels_;
  Buffer<std::uint8_t> in_cells_;
  Buffer<Index> items_;  // Those that are still loose.
  Buffer<Index> thing_of_;
  std::vector<FaceSheet> sheets_;
  std::vector<Convex> label_boxes_;  // For each sheet; empty unless it is a label.
  Buffer<Index> things_;             // The first item of each: sheets, then circles from far to near.
  std::vector<bool> must_cut_;       // For each thing.
  std::vector<Before> among_things_;
};

}  // namespace

Stacking stack_fills(const Drawing& drawing, const Progress& progress) { return Stacker(drawing).run(progress); }

}  // namespace limn
