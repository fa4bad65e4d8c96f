#include "vector/strokes.hpp"

#include "base/buckets.hpp"
#include "vector/ink_order.hpp"
#include "vector/straighten.hpp"
#include "vector/washes.hpp"
#include "visibility/chains.hpp"
#include "visibility/repeats.hpp"

namespace limn {
namespace {

Stroke stroke_of(const Pen& pen, Rgb color) {
  return {color_of(color, pen.opacity), pen.width, {pen.dash[0], pen.dash[1]}};
}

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
Page::Ellipse circle_of(std::span<const InkPiece> rim) {
  Bounds bounds;
  for (const InkPiece& piece : rim) bounds.add({piece.from, 0});
  return {bounds.center(), Vec2(bounds.size().x / 2)};
}

Page::Path lines_of(std::span<const InkPiece> pieces, const Composer& composer) {
  const Chains chains = chained(pieces, composer.steps());
  Page::Path lines;
  for (std::size_t i = 0; i < chains.ends.size(); ++i) {
    for (std::size_t first = 0; first < chains[i].size(); first += kMostPoints - 1) {
      lines.push_back(line_of(chains[i].subspan(first, std::min(chains[i].size() - first, kMostPoints - 1)), composer));
    }
  }
  return lines;
}

// What needs several paths anyway is chained in bands of the page, which threads can share and caches can hold.
Page::Path lines_in_bands(std::span<const InkPiece> pieces, const Composer& composer) {
  const auto height_of = [](const InkPiece& piece) { return piece.from.y + piece.to.y; };
  // An even number of bands, with about as many pieces in each.
  constexpr std::size_t kSamples = 256;
  const std::size_t count = 2 * chunk_count(pieces.size(), 2 * kMostPoints);
  std::vector<float> heights(kSamples * count);
  for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = height_of(pieces[i * pieces.size() / heights.size()]);
  std::ranges::sort(heights);
  std::vector<float> borders(count - 1);
  for (std::size_t i = 0; i < borders.size(); ++i) borders[i] = heights[kSamples * (i + 1)];
  const Buckets<InkPiece> bands(count, pieces.size(), [&](std::size_t i, const auto& file) {
    file(std::ranges::upper_bound(borders, height_of(pieces[i])) - borders.begin(), pieces[i]);
  });
  std::vector<Page::Path> parts(count);
  parallel_jobs(count, [&](std::size_t band) { parts[band] = lines_of(bands[band], composer); });
  Page::Path lines;
  for (Page::Path& part : parts) std::ranges::move(part, std::back_inserter(lines));
  return lines;
}

// `is_split` says that the pen has other runs.
void add_run(const Drawing& drawing, std::span<const InkPiece> run, Page::Path& lines, bool is_split,
             Composer& composer) {
  const Pen& pen = drawing.pens[run[0].pen];
  Page::Ink ink{stroke_of(pen, run[0].color)};
  if (is_split) ink.stroke.dash = {};
  // Round ends would overlap, and show as dark beads, where one run of translucent ink meets the next.
  ink.round_ends = !is_split || pen.opacity == 1 || pen.dashed();
  const Index layer = composer.layer_of(pen.source);
  if (pen.round && !pen.dashed() && lines.size() == 1 && lines[0].closed)
    return composer.add(circle_of(run), ink, layer);
  for (std::size_t i = 0; i < lines.size(); ++i) composer.add({&lines[i], 1}, ink, layer, i > 0);
}

// For each pen, whether its pieces are not all together and of one colour.
std::vector<bool> split_pens(const Drawing& drawing, std::span<const InkPiece> pieces) {
  std::vector<bool> seen(drawing.pens.size());
  std::vector<bool> split(drawing.pens.size());
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0 && pieces[i].pen == pieces[i - 1].pen && pieces[i].color == pieces[i - 1].color) continue;
    split[pieces[i].pen] = seen[pieces[i].pen];
    seen[pieces[i].pen] = true;
  }
  return split;
}

}  // namespace

void add_strokes(const Drawing& drawing, std::span<const InkPiece> ink, Composer& composer, const Progress& progress) {
  Buffer<InkPiece> pieces = without_repeats(drawing, ink);
  const Buffer<InkPiece> whole = std::ranges::any_of(drawing.pens, &Pen::dashed) ? pieces : Buffer<InkPiece>();
  order_ink(drawing, pieces, progress);
  // A dash pattern starts afresh in each path, so a line that needs several is cut into its dashes here.
  const std::vector<bool> split = split_pens(drawing, pieces);
  const auto needs_cutting = [&](Index pen) { return split[pen] && drawing.pens[pen].dashed(); };
  if (std::ranges::any_of(whole, needs_cutting, &InkPiece::pen)) {
    pieces = dashed(drawing, whole, composer.steps(), needs_cutting);
    order_ink(drawing, pieces, progress);
  }
  // Opaque lines of several objects can be chained as one, if no name keeps them apart.
  const auto unites = [&](const InkPiece& a, const InkPiece& b) {
    if (a.color != b.color || a.pen == b.pen) return a.color == b.color;
    const Pen& first = drawing.pens[a.pen];
    const Pen& second = drawing.pens[b.pen];
    return first.opacity == 1 && stroke_of(first, a.color) == stroke_of(second, b.color) && !first.round &&
           !second.round && !first.dashed() && composer.layer_of(first.source) == composer.layer_of(second.source);
  };
  std::vector<std::span<const InkPiece>> runs;
  for (auto first = pieces.begin(); first != pieces.end(); first += std::ssize(runs.back()))
    runs.emplace_back(first,
                      std::find_if(first, pieces.end(), [&](const InkPiece& piece) { return !unites(*first, piece); }));
  std::vector<Page::Path> lines(runs.size());
  parallel_chunks(runs.size(), 1 + runs.size() / 256, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const bool is_long = runs[i].size() > kMostPoints && !drawing.pens[runs[i][0].pen].dashed();
      lines[i] = is_long ? lines_in_bands(runs[i], composer) : lines_of(runs[i], composer);
    }
  });
  composer.expect(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) add_run(drawing, runs[i], lines[i], split[runs[i][0].pen], composer);
}

}  // namespace limn
