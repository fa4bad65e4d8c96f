#pragma once

#include "limn/page.hpp"
#include "project/drawing.hpp"

namespace limn {

inline constexpr std::size_t kMostPoints = 30'000;

inline std::size_t point_count(std::span<const Page::Polyline> lines) {
  std::size_t points = 0;
  for (const Page::Polyline& line : lines) points += line.points.size() + (line.closed ? 1 : 0);
  return points;
}

/// Puts marks on a Page: rounded, in their layers, and in paths that editors accept.
class Composer {
 public:
  using Paint = Page::Paint;

  /// Adds to what earlier passes put on the page.
  Composer(const Drawing& drawing, Page& page);

  /// The layer of the nearest named object at or above the source, or kNoIndex.
  [[nodiscard]] Index layer_of(Index source) const { return source_layers_[source]; }
  /// The same for a surface, or its own if it is a named part of a model with several.
  [[nodiscard]] Index layer_of_surface(Index surface) const { return surface_layers_[surface]; }

  [[nodiscard]] double steps() const { return steps_; }

  /// Rounds the points to the page's grid and drops those that repeat.
  void round(Page::Polyline& line) const;

  /// Moves lines to the last path if `joins` and there is room, or else as a new path. They are kept together.
  void add(std::span<Page::Polyline> lines, const Paint& paint, Index layer, bool joins);
  void add(const Page::Ellipse& ellipse, const Paint& paint, Index layer);

  /// Adds mark_at(0) to mark_at(count - 1), made on any thread. None joins another.
  void add_each(std::size_t count, const std::function<Page::Mark(std::size_t)>& mark_at);
  /// The lines are rounded already.
  [[nodiscard]] static Page::Mark mark_of(Page::Path lines, Paint paint, Index layer);
  [[nodiscard]] Page::Mark mark_of(const Page::Ellipse& ellipse, Paint paint, Index layer) const;

  /// Makes room for that many more marks.
  void expect(std::size_t marks);

 private:
  Page& page_;
  double steps_;
  std::vector<Index> source_layers_;
  std::vector<Index> surface_layers_;
  std::size_t last_points_ = kMostPoints;
};

}  // namespace limn
