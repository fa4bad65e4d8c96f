#include "visibility/occluders.hpp"

#include <numeric>

#include "geometry/affine.hpp"

namespace limn {
namespace {

// Whether hundreds of its like could have their boxes over one spot.
bool is_thin(const Drawing& drawing, Index item, const Box& box) {
  constexpr float kShortest = 32;  // Pixels.
  constexpr double kSlimness = 128;
  const float length = 2 * std::max(box.half.x, box.half.y);
  const Triangle* triangle = triangle_at(drawing, item);
  if (length < kShortest || triangle == nullptr || drawing.facet_at(item) != nullptr) return false;
  const auto [a, b, c] = drawing.corners_of(*triangle);
  return kSlimness * cross2(b - a, c - a) < length * length;
}

}  // namespace

void Occluders::build(const Drawing& drawing) {
  make_room(all_, item_count(drawing));
  std::ranges::iota(all_, 0);
  build(drawing, all_);
}

void Occluders::build(const Drawing& drawing, std::span<const Index> items) {
  constexpr std::ptrdiff_t kFewThin = 1000;
  drawing_ = &drawing;
  make_room(boxes_, items.size());
  make_room(is_thin_, items.size());
  parallel_for(items.size(), [&](std::size_t i) {
    expect_corners(drawing, items[std::min(i + kLookAhead, items.size() - 1)]);
    boxes_[i] = box_around(drawing, bounds_of(drawing, items[i]));
    is_thin_[i] = is_thin(drawing, items[i], boxes_[i]) ? 1 : 0;
  });
  if (std::ranges::count(is_thin_, 1) < kFewThin) {
    stout_.build(boxes_, items);
    thin_.build({});
    bundles_.build({});
    return;
  }
  std::array<Buffer<Box>, 2> boxes;
  std::array<Buffer<Index>, 2> sorted;
  for (std::size_t i = 0; i < items.size(); ++i) {
    boxes[is_thin_[i]].push_back(boxes_[i]);
    sorted[is_thin_[i]].push_back(items[i]);
  }
  stout_.build(boxes[0], sorted[0]);
  thin_.build(boxes[1], sorted[1]);
  std::vector<Bundles::Member> members;
  members.reserve(sorted[1].size());
  for (const Index item : sorted[1]) members.push_back({item, outline_of(item)});
  bundles_.build(std::move(members));
}

}  // namespace limn
