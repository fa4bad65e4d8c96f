#include "raster/bins.hpp"

namespace limn {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The tiles along one axis that a range of coordinates touches, from the first to one past the last.
inline std::pair<int, int> tiles_between(double low, double high, int size, int count) {
  const auto within = [&](double tile) { return static_cast<int>(std::min<double>(std::max(tile, 0.0), count)); };
  return {within(low / size), within(high / size + 1)};
}

// The range of x that a convex outline covers between two heights.
std::pair<double, double> span_between(std::span<const Vec3> outline, double top, double bottom) {
  std::pair span(kInfinity, -kInfinity);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3& a = outline[i];
    const Vec3& b = outline[i + 1 < outline.size() ? i + 1 : 0];
    Interval inside;
    inside.keep_positive(a.y - top, b.y - top);
    inside.keep_positive(bottom - a.y, bottom - b.y);
    if (inside.empty()) continue;
    const double from = a.x + inside.from * (b.x - a.x);
    const double to = a.x + inside.to * (b.x - a.x);
    span = {std::min({span.first, from, to}), std::max({span.second, from, to})};
  }
  return span;
}

}  // namespace

template <class Visit>
[[gnu::always_inline]] inline void Bins::for_each_bin(Share& share, std::span<const Vec3> outline, double reach,
                                                      const Visit& visit) const {
  Bounds bounds{outline[0], outline[0]};
  for (const Vec3& point : outline.subspan(1)) bounds.add(point);
  const auto [top, bottom] = tiles_between(bounds.low.y - reach, bounds.high.y + reach, kTileHeight, rows_);
  auto [left, right] = tiles_between(bounds.low.x - reach, bounds.high.x + reach, kTileWidth, columns_);
  const bool is_long = outline.size() > 1 && right - left > 1 && bottom - top > 2;
  for (int row = top; row < bottom; ++row) {
    if (is_long) {
      const auto [low, high] = span_between(outline, row * kTileHeight - reach, (row + 1) * kTileHeight + reach);
      std::tie(left, right) = tiles_between(low - reach, high + reach, kTileWidth, columns_);
    }
    for (int column = left; column < right; ++column) visit(share[row * columns_ + column], bounds);
  }
}

void Bins::add_triangles(const Drawing& drawing, Index begin, Index end, Share& share) const {
  const auto add = [&](const auto& corners, Index first) __attribute__((always_inline)) {
    std::array<Vec3, std::tuple_size_v<std::remove_cvref_t<decltype(corners)>>> outline;
    std::ranges::transform(corners, outline.begin(), [&](Index corner) { return drawing.points[corner]; });
    for_each_bin(share, outline, kTouching, [&](Bin& bin, const Bounds& bounds) {
      for (Index i = 0; i + 2 < outline.size(); ++i) bin.triangles.push_back(first + i);
      bin.nearest_face = std::min(bin.nearest_face, bounds.low.z);
      bin.base_depth = std::min(bin.base_depth, bounds.high.z);
    });
  };
  for (Index i = begin; i < end; ++i) {
    const Triangle& triangle = drawing.triangles[i];
    if (const auto quad = i + 1 < end ? drawing.joined(triangle, drawing.triangles[i + 1]) : std::nullopt) {
      add(*quad, i++);
    } else {
      add(triangle.corners, i);
    }
  }
}

void Bins::fill(const Drawing& drawing, std::span<const InkPiece> ink) {
  columns_ = static_cast<int>(chunk_count(drawing.size.width, kTileWidth));
  rows_ = static_cast<int>(chunk_count(drawing.size.height, kTileHeight));
  // Faces with no fill matter here only if there is something else for them to rub out.
  const std::size_t triangles = drawing.only_hides() ? 0 : drawing.triangles.size();
  constexpr std::size_t kLeastShare = 2048;
  constexpr std::size_t kMostShares = 16;
  shares_used_ =
      std::min({1 + (triangles + drawing.circles.size() + ink.size()) / kLeastShare, worker_count(), kMostShares});
  shares_.resize(std::max(shares_.size(), shares_used_));

  parallel_jobs(shares_used_, [&](std::size_t job) {
    Share& share = shares_[job];
    share.resize(static_cast<std::size_t>(columns_) * rows_);
    for (Bin& bin : share) {
      bin.triangles.clear();
      bin.circles.clear();
      bin.pieces.clear();
      bin.nearest_face = bin.base_depth = kInfinity;
    }
    const auto for_each_of = [&](std::size_t count, const auto& add) {
      const std::size_t end = count * (job + 1) / shares_used_;
      for (Index i = count * job / shares_used_; i < end; ++i) add(i);
    };
    add_triangles(drawing, triangles * job / shares_used_, triangles * (job + 1) / shares_used_, share);
    for_each_of(drawing.circles.size(), [&](Index i) {
      const Circle& circle = drawing.circles[i];
      for_each_bin(share, {&circle.center, 1}, circle.radius + 1,
                   [&](Bin& bin, const Bounds&) { bin.circles.push_back(i); });
    });
    for_each_of(ink.size(), [&](Index i) {
      const std::array ends{Vec3(ink[i].from, 0), Vec3(ink[i].to, 0)};
      const double reach = drawing.pens[ink[i].pen].width / 2 + kTouching;
      for_each_bin(share, ends, reach, [&](Bin& bin, const Bounds&) { bin.pieces.push_back(i); });
    });
  });
}

bool Bins::is_empty(int column, int row) const {
  return std::ranges::all_of(std::span(shares_).first(shares_used_), [&](const Share& share) {
    const Bin& bin = share[row * columns_ + column];
    return bin.triangles.empty() && bin.circles.empty() && bin.pieces.empty();
  });
}

void Bins::collect(int column, int row, Tile& tile) const {
  tile.origin = {column * kTileWidth, row * kTileHeight};
  tile.triangles.clear();
  tile.circles.clear();
  tile.pieces.clear();
  tile.nearest_face = tile.base_depth = kInfinity;
  for (const Share& share : std::span(shares_).first(shares_used_)) {
    const Bin& bin = share[row * columns_ + column];
    tile.triangles.append_range(bin.triangles);
    tile.circles.append_range(bin.circles);
    tile.pieces.append_range(bin.pieces);
    tile.nearest_face = std::min(tile.nearest_face, bin.nearest_face);
    tile.base_depth = std::min(tile.base_depth, bin.base_depth);
  }
  // Perspective spreads the depths of things close to the eye so far that they would swamp the rest.
  if (tile.drawing->focal_length > 0) tile.base_depth = std::max(tile.base_depth, -tile.drawing->focal_length);
}

}  // namespace limn
