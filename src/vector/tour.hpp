#pragma once

#include "limn/page.hpp"

namespace limn {

inline const Vec2& end_of(const Page::Polyline& line) { return line.closed ? line.points.front() : line.points.back(); }

/// Orders and turns the lines so that a pen which starts at `from` travels little between them, and joins those
/// whose ends are then within `reach`. A closed line may get another start. It takes O(n log n).
Page::Path toured(Page::Path lines, const Vec2& from, double reach);

}  // namespace limn
