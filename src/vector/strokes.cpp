#include "vector/strokes.hpp"

#include "vector/ink_order.hpp"
#include "vector/straighten.hpp"
#include "visibility/chains.hpp"
#include "visibility/repeats.hpp"

namespace limn {
namespace {

Stroke stroke_of(const Pen& pen, Rgb color) { return {color_of(color, pen.opacity), pen.width, {pen.dash[0], pen.dash[1]}}; }

Page::Polyline line_of(std::span<const InkPiece> chain, const Composer& composer) {
  Page::Polyline line;
  line.points.reserve(chain.size() + 1);
  line.points.emplace_back(chain[0].from);
  for (const InkPiece& piece : chain) line.points.emplace_back(piece.to);
  straighten(line.points, 0.2 / composer.steps(), std::identity(), [](const Vec2&, const Vec2&) { return false; });
  composer.round(line);
  line.closed = line.points.size() > 3 && line.points.front() == line.points.back();
  if (line.closed) line.points.pop_back();
  if (line.points.size() == 1) line.points.push_back(line.points[0]);
  return line;
}

// A disc's rim that nothing hides. Its corners include the four farthest points.
Page::Circle circle_of(std::span<const InkPiece> rim) {
  Bounds bounds;
  for (const InkPiece& piece : rim) bounds.add({piece.from, 0});
  return {bounds.center(), bounds.size().x / 2};
}

void add_run(const Drawing& drawing, std::span<const InkPiece> run, Composer& composer) {
  const Pen& pen = drawing.pens[run[0].pen];
  const Stroke stroke = stroke_of(pen, run[0].color);
  const Index layer = composer.layer_of(pen.source);
  const Chains chains = chained(run, composer.steps());
  std::vector<std::span<const InkPiece>> parts;
  for (std::size_t i = 0; i < chains.ends.size(); ++i) {
    for (auto rest = chains[i]; !rest.empty(); rest = rest.subspan(parts.back().size())) {
      parts.push_back(rest.first(std::min(rest.size(), kMostPoints - 1)));
    }
  }
  Page::Path lines(parts.size());
  parallel_chunks(parts.size(), 256, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) lines[i] = line_of(parts[i], composer);
  });
  if (pen.round && !pen.dashed() && lines.size() == 1 && lines[0].closed) return composer.add(circle_of(run), stroke, layer);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Page::Path one(1);
    one[0] = std::move(lines[i]);
    composer.add(std::move(one), stroke, layer, i > 0);
  }
}

}  // namespace

void add_strokes(const Drawing& drawing, std::span<const InkPiece> ink, Composer& composer) {
  Buffer<InkPiece> pieces = without_repeats(drawing, ink);
  order_ink(drawing, pieces);
  // Opaque lines of several objects can be chained as one, if no name keeps them apart.
  const auto unites = [&](const InkPiece& a, const InkPiece& b) {
    if (a.color != b.color || a.pen == b.pen) return a.color == b.color;
    const Pen& first = drawing.pens[a.pen];
    const Pen& second = drawing.pens[b.pen];
    return first.opacity == 1 && stroke_of(first, a.color) == stroke_of(second, b.color) && !first.round && !second.round &&
           !first.dashed() && composer.layer_of(first.source) == composer.layer_of(second.source);
  };
  for (auto first = pieces.begin(); first != pieces.end();) {
    const auto last = std::find_if(first, pieces.end(), [&](const InkPiece& piece) { return !unites(*first, piece); });
    add_run(drawing, {first, last}, composer);
    first = last;
  }
}

}  // namespace limn
