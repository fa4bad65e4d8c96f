#include <utility>

#include "base/buckets.hpp"
#include "geometry/grid_point.hpp"
#include "plot/pen_strokes.hpp"
#include "plot/tour.hpp"
#include "vector/straighten.hpp"
#include "visibility/chains.hpp"

namespace limn {
namespace {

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
