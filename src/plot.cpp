#include <map>
#include <utility>

#include "base/buckets.hpp"
#include "geometry/grid_point.hpp"
#include "limn/plot.hpp"
#include "project/projector.hpp"
#include "vector/straighten.hpp"
#include "vector/tour.hpp"
#include "visibility/chains.hpp"
#include "visibility/dot_rims.hpp"
#include "visibility/repeats.hpp"
#include "visibility/sight.hpp"

namespace limn {
namespace {

// Lines closer than this many pixels are one. It is about a step of a plotter, 0.025 mm.
constexpr float kSame = 0.1F;

// Takes away what a layer's fills cover of the layers under it.
void hide_under(const Drawing& drawing, const Occluders& occluders, Buffer<InkPiece>& pieces) {
  double far = 0;  // In perspective, that is the horizon.
  if (drawing.focal_length == 0) {
    for (const Vec3& point : drawing.points) far = std::max(far, point.z + 1);
    for (const Circle& circle : drawing.circles) far = std::max(far, circle.center.z + 1);
  }
  LineSight sight;
  const Pen pen{.source = kNoIndex, .color = 0, .opacity = 1, .width = 1};
  Buffer<InkPiece> kept;
  for (const InkPiece& piece : pieces) {
    for (const Stretch& stretch : sight.trace(drawing, occluders, {piece.from, far}, {piece.to, far}, pen, 0)) {
      if (stretch.state == Stretch::State::seen) kept.push_back(piece.part(stretch.along.from, stretch.along.to));
    }
  }
  pieces = std::move(kept);
}

Buffer<InkPiece> undashed(const Drawing& drawing, std::span<const InkPiece> ink) {
  Buffer<InkPiece> pieces;
  pieces.reserve(ink.size());
  for (InkPiece piece : ink) {
    piece.color = 0;
    // An edge that is seen from its end would be a blot on the lines that meet there.
    if (glm::distance(piece.from, piece.to) > kTouching) pieces.push_back(piece);
  }
  if (std::ranges::none_of(drawing.pens, &Pen::dashed)) return pieces;
  return dashed(drawing, without_repeats(drawing, pieces), grid_steps(drawing.size),
                [&](Index pen) { return drawing.pens[pen].dashed(); });
}

void clip(Buffer<InkPiece>& pieces, const Vec2& low, const Vec2& high) {
  // A line along the very margin is within it.
  constexpr double kSlack = 0.004;
  std::size_t kept = 0;
  for (const InkPiece piece : pieces) {
    Interval inside;
    for (const int axis : {0, 1}) {
      inside.keep_positive(piece.from[axis] - low[axis] + kSlack, piece.to[axis] - low[axis] + kSlack);
      inside.keep_positive(high[axis] - piece.from[axis] + kSlack, high[axis] - piece.to[axis] + kSlack);
    }
    if (!inside.empty()) pieces[kept++] = piece.part(inside.from, inside.to);
  }
  pieces.resize(kept);
}

// A picture only drops the repeats that are worth the search. A pen would show them all, and a laser cut through.
// Where pieces coincide, that of the wider pen stays, then that of the later, then the longer.
Buffer<InkPiece> each_once(const Drawing& drawing, std::span<const Plot::Pen> pens, std::span<const InkPiece> pieces) {
  constexpr float kParallel = 0.05F;  // The sine of the angle.
  Buffer<Box> boxes(pieces.size());
  parallel_for(pieces.size(), [&](std::size_t i) {
    boxes[i] = box_around(pieces[i], kSame);
    std::tie(boxes[i].near, boxes[i].far) = headings_beside(pieces[i], kSame, kParallel);
  });
  BoxTree tree;
  tree.build(boxes);
  const auto length_of = [](const InkPiece& piece) { return glm::distance(piece.from, piece.to); };
  const auto rank = [&](const InkPiece& p) { return std::tuple(pens[p.pen].width, p.pen, length_of(p), &p); };
  const auto add_rest = [&](const InkPiece& piece, IntervalSet& covered, Buffer<InkPiece>& out) {
    const double length = length_of(piece);
    const double crack = std::min(0.5, kSame / 4 / length);
    Probe probe = probe_along(drawing, Vec3(piece.from, 0), Vec3(piece.to, 0), kSame);
    std::tie(probe.near, probe.far) = headings_beside(piece, kSame, kParallel);
    covered.clear();
    tree.for_each(probe, [&](Index i) {
      const InkPiece& other = pieces[i];
      const double turn = std::abs(cross2(piece.to - piece.from, other.to - other.from));
      if (turn > kParallel * length * length_of(other) || rank(other) <= rank(piece)) return;
      const Interval shared = alongside(piece, other, std::numeric_limits<float>::max());
      const Interval close = alongside(piece, other, kSame);
      if (shared.to - shared.from > crack && close.from <= shared.from && close.to >= shared.to)
        covered.add(shared, crack);
    });
    double from = 0;
    for (const Interval& gap : covered.intervals()) {
      if (gap.from - from > crack) out.push_back(piece.part(from, gap.from));
      from = gap.to;
    }
    if (1 - from > crack) out.push_back(piece.part(from, 1));
  };
  Buffer<InkPiece> kept;
  Gatherer<InkPiece>().run(pieces.size(), 1024, kept,
                           [&](std::size_t, std::size_t begin, std::size_t end, Buffer<InkPiece>& out) {
                             IntervalSet covered;
                             for (std::size_t i = begin; i < end; ++i) add_rest(pieces[i], covered, out);
                           });
  return kept;
}

// The ink of all a scene's layers as bare pieces, in pixels: dashes are cut, tints are gone, and no two overlap.
struct PenStrokes {
  Vec2 extent{};
  std::vector<Plot::Pen> pens;  // With no lines yet.
  Buffer<InkPiece> pieces;      // Their pens are these.
};

PenStrokes pen_strokes(const Scene& scene, const Shot& shot, const Progress& progress) {
  PenStrokes strokes;
  std::map<std::pair<Rgb, double>, Index> numbers;
  const auto number_of = [&](const Pen& pen) {
    const double width = std::max(std::round(1000 * pen.width / kMm), 1.0) / 1000;
    const auto [found, is_new] = numbers.try_emplace({pen.color, width}, strokes.pens.size());
    const glm::ivec3 rgb(channels_of(pen.color));
    if (is_new) strokes.pens.push_back({Color(rgb.r, rgb.g, rgb.b), width});
    return found->second;
  };
  Projector projector;
  Sight sight;
  const Drawing* last = nullptr;
  for (const Pass& pass : passes_of(scene, shot)) {
    Drawing& drawing = projector.project(scene, pass, shot, Medium::pens);
    projector.trim();
    add_dot_rims(drawing);
    const std::span<const InkPiece> ink =
        sight.find_ink(drawing, pass.objects == &scene.objects ? progress : [](double) {});
    const bool can_hide = !drawing.triangles.empty() || !drawing.circles.empty();
    if (can_hide && !strokes.pieces.empty()) hide_under(drawing, sight.occluders(drawing), strokes.pieces);
    sight.trim();
    std::vector<Index> known(drawing.pens.size(), kNoIndex);
    Buffer<InkPiece> pieces = undashed(drawing, ink);
    for (InkPiece& piece : pieces) {
      if (known[piece.pen] == kNoIndex) known[piece.pen] = number_of(drawing.pens[piece.pen]);
      piece.pen = known[piece.pen];
    }
    strokes.pieces.append_range(pieces);
    last = &drawing;
  }
  const std::optional<Paper>& paper = scene.canvas.paper;
  const double margin = paper ? paper->margin * kMm : 0;
  strokes.extent = paper ? paper->size * kMm : last->extent();
  clip(strokes.pieces, Vec2(margin), strokes.extent - margin);
  strokes.pieces = each_once(*last, strokes.pens, strokes.pieces);
  return strokes;
}

constexpr double kStraight = 0.004;  // Millimetres that a line may move as it loses corners.
constexpr double kJoined = 0.05;     // A gap of this many is drawn across. It is far less than any pen's width.

Page::Path lines_of(std::span<const InkPiece> pieces) {
  constexpr double kStepsToThePixel = 100;
  constexpr double kStepsToTheMm = 1000;
  const Chains chains = chained(pieces, kStepsToThePixel);
  const auto in_mm = [](const Vec2& point) { return Vec2(on_grid(point / kMm, kStepsToTheMm)) / kStepsToTheMm; };
  Page::Path lines(chains.ends.size());
  parallel_for(lines.size(), [&](std::size_t i) {
    auto& [points, closed] = lines[i];
    points.push_back(in_mm(chains[i][0].from));
    for (const InkPiece& piece : chains[i]) points.push_back(in_mm(piece.to));
    straighten(points, kStraight, std::identity(), [](const Vec2&, const Vec2&) { return false; });
    closed = points.size() > 3 && glm::distance(points.front(), points.back()) < kStraight;
    if (closed) points.pop_back();
  });
  return lines;
}

// Follows a pen, and adds up how far it goes.
struct Odometer {
  std::optional<Vec2> at;
  double up = 0;
  double down = 0;

  void move(const Vec2& to) { up += glm::distance(std::exchange(at, to).value_or(to), to); }
  void draw(const Vec2& to) { down += glm::distance(std::exchange(at, to).value_or(to), to); }
  void draw(const Page::Polyline& line) {
    move(line.points[0]);
    for (const Vec2& point : line.points) draw(point);
    draw(end_of(line));
  }
};

}  // namespace

Plot plot(const Scene& scene, const Shot& shot, const Progress& progress) {
  if (scene.canvas.paper && shot.size) return plot(scene, {shot.time, {}, shot.camera}, progress);
  const auto report = [&](double done) { progress ? progress(done) : void(); };
  PenStrokes strokes = pen_strokes(scene, shot, [&](double done) { report(0.4 * done); });
  const Buckets<InkPiece> by_pen(strokes.pens.size(), [&](const auto& file) {
    for (const InkPiece& piece : strokes.pieces) file(piece.pen, piece);
  });
  Plot result{scene.canvas.paper ? scene.canvas.paper->size : strokes.extent / kMm};
  Odometer unordered;
  Odometer ordered;
  for (std::size_t i = 0; i < by_pen.size(); ++i) {
    report(0.7 + 0.3 * static_cast<double>(i) / static_cast<double>(by_pen.size()));
    if (by_pen[i].empty()) continue;
    for (const InkPiece& piece : by_pen[i]) {
      unordered.move(Vec2(piece.from) / kMm);
      unordered.draw(Vec2(piece.to) / kMm);
    }
    Plot::Pen& pen = result.pens.emplace_back(strokes.pens[i]);
    pen.lines = toured(lines_of(by_pen[i]), ordered.at.value_or(Vec2(0)), kJoined);
    for (const Page::Polyline& line : pen.lines) ordered.draw(line);
  }
  result.drawn = ordered.down;
  result.travel = ordered.up;
  result.unordered_travel = unordered.up;
  return result;
}

}  // namespace limn
