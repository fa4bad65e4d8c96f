#include "vector/ink_order.hpp"

#include <utility>

#include "base/buckets.hpp"
#include "base/first_equals.hpp"
#include "base/hash.hpp"
#include "base/parallel_sort.hpp"
#include "geometry/affine.hpp"
#include "vector/schedule.hpp"
#include "visibility/repeats.hpp"

namespace limn {
namespace {

struct Meeting {
  Before order;
  Vec2 point;
};

// Under much glass, most ink is so alike that its order does not show.
constexpr int kAlike = 12;

double nearest_on(const InkPiece& piece, const Vec2& point) {
  const Vec2 along = piece.to - piece.from;
  const double squared = glm::dot(along, along);
  return squared > 0 ? std::clamp(glm::dot(point - Vec2(piece.from), along) / squared, 0.0, 1.0) : 0;
}

// Where two pieces come closest, if that is within reach.
std::optional<Vec2> meeting_of(const InkPiece& a, const InkPiece& b, double reach) {
  const Vec2 along = a.to - a.from;
  const Vec2 other = b.to - b.from;
  const double turn = cross2(along, other);
  const double t = cross2(Vec2(b.from - a.from), other) / turn;
  const double u = cross2(Vec2(b.from - a.from), along) / turn;
  if (t >= 0 && t <= 1 && u >= 0 && u <= 1) return Vec2(a.from) + t * along;
  std::optional<Vec2> found;
  for (const auto& [end, piece] : {std::pair(Vec2(a.from), &b), {a.to, &b}, {b.from, &a}, {b.to, &a}}) {
    const Vec2 nearest = glm::mix(Vec2(piece->from), Vec2(piece->to), nearest_on(*piece, end));
    if (glm::distance(end, nearest) >= reach) continue;
    reach = glm::distance(end, nearest);
    found = (end + nearest) / 2.0;
  }
  return found;
}

// Pieces that run alongside each other can change places on the way. They meet on both sides of each change.
template <class MeetingAt>
void add_meetings(const InkPiece& a, const InkPiece& b, double reach, const MeetingAt& meeting_at,
                  Buffer<Meeting>& out) {
  constexpr double kMostLooks = 256;
  const Interval shared = alongside(a, b, reach);
  const double length = (shared.to - shared.from) * glm::distance(a.from, a.to);
  const auto looks = static_cast<int>(std::min(length / std::max(reach, 1.0), kMostLooks));
  if (looks < 4) {
    if (const auto point = meeting_of(a, b, reach)) out.push_back(meeting_at(*point));
    return;
  }
  const auto look = [&](int i) {
    return meeting_at(glm::mix(Vec2(a.from), Vec2(a.to), std::lerp(shared.from, shared.to, (i + 0.5) / looks)));
  };
  Meeting last = out.emplace_back(look(0));
  for (int i = 1; i < looks; ++i) {
    const Meeting next = look(i);
    if (next.order != last.order) out.insert(out.end(), {last, next});
    last = next;
  }
}

Rgb typical_color(std::span<const InkPiece> pieces) {
  glm::vec3 median;
  for (int channel = 0; channel < 3; ++channel) {
    std::array<float, 63> sample;
    for (std::size_t i = 0; i < sample.size(); ++i)
      sample[i] = channels_of(pieces[i * pieces.size() / sample.size()].color)[channel];
    std::ranges::sort(sample);
    median[channel] = sample[sample.size() / 2];
  }
  return rounded_rgb(median);
}

// How odd a piece's colour is stands for depth in the index. The odder of two looks for the other, and two that are
// both nearly typical are alike, so most pieces need not look at all.
Buffer<Meeting> find_meetings(const Drawing& drawing, std::span<const InkPiece> pieces, const Progress& progress) {
  const auto reach_of = [&](const InkPiece& piece) { return drawing.pens[piece.pen].width / 2; };
  Buffer<Box> boxes(pieces.size());
  parallel_for(pieces.size(), [&, typical = typical_color(pieces)](std::size_t i) {
    boxes[i] = box_around(pieces[i], reach_of(pieces[i]));
    boxes[i].near = boxes[i].far = static_cast<float>(levels_between(pieces[i].color, typical));
  });
  BoxTree tree;
  tree.build(boxes);
  Buffer<Meeting> meetings;
  Gatherer<Meeting>().run(
      pieces.size(), std::clamp<std::size_t>(pieces.size() / 64, 16, 256), meetings,
      [&](std::size_t, std::size_t begin, std::size_t end, Buffer<Meeting>& out) {
        for (Index i = begin; i < end; ++i) {
          const InkPiece& a = pieces[i];
          const float oddness = boxes[i].far;
          if (2 * oddness <= kAlike) continue;
          Probe probe = probe_along(drawing, Vec3(a.from, 0), Vec3(a.to, 0), reach_of(a));
          probe.near = kAlike + 1 - oddness;
          probe.far = oddness;
          tree.for_each(probe, [&](Index j) {
            const InkPiece& b = pieces[j];
            if (levels_between(a.color, b.color) <= kAlike || (j >= i && boxes[j].far == oddness)) return;
            const auto meeting_at = [&](const Vec2& point) {
              return Meeting{is_over(drawing, a, b, point) ? Before{j, i} : Before{i, j}, point};
            };
            add_meetings(a, b, reach_of(a) + reach_of(b), meeting_at, out);
          });
        }
      },
      progress);
  return meetings;
}

// Cuts each tangled piece halfway between its meetings, where that leaves room for the round ends.
void untangle(const Drawing& drawing, std::span<const Index> tangle, std::span<const Meeting> meetings,
              Buffer<InkPiece>& pieces) {
  Buckets<double> places(pieces.size(), meetings.size(), [&](std::size_t i, const auto& file) {
    const auto& [order, point] = meetings[i];
    for (const Index piece : {order.earlier, order.later}) file(piece, nearest_on(pieces[piece], point));
  });
  const auto cut_up = [&](std::size_t, std::size_t begin, std::size_t end, Buffer<InkPiece>& out) {
    for (const Index index : tangle.subspan(begin, end - begin)) {
      const InkPiece whole = pieces[index];
      const std::span<double> along = places[index];
      std::ranges::sort(along);
      const double least = drawing.pens[whole.pen].width / glm::distance(whole.from, whole.to);
      double from = 0;
      for (std::size_t i = 1; i < along.size(); ++i) {
        if (along[i] - along[i - 1] < least) continue;
        const double cut = (along[i - 1] + along[i]) / 2;
        out.push_back(whole.part(std::exchange(from, cut), cut));
      }
      pieces[index] = whole.part(from, 1);
    }
  };
  Buffer<InkPiece> more;
  Gatherer<InkPiece>().run(tangle.size(), 64, more, cut_up);
  pieces.append_range(more);
}

template <class SourceOf>
void rearrange(Buffer<InkPiece>& pieces, const SourceOf& source_of) {
  Buffer<InkPiece> arranged(pieces.size());
  parallel_for(pieces.size(), [&](std::size_t i) { arranged[i] = pieces[source_of(i)]; });
  pieces = std::move(arranged);
}

void sort_by_depth(const Drawing& drawing, Buffer<InkPiece>& pieces) {
  Buffer<std::pair<double, Index>> order(pieces.size());
  parallel_for(order.size(), [&](Index i) { order[i] = {-depth_of(drawing, pieces[i]), i}; });
  parallel_sort(std::span(order), std::less());
  rearrange(pieces, [&](std::size_t i) { return order[i].second; });
}

std::uint64_t pen_and_color(const InkPiece& piece) { return std::uint64_t{piece.pen} << 32 | piece.color; }

// For each piece, the place of its pen and colour among all that there are.
Buffer<Index> paint_ranks(std::span<const InkPiece> pieces) {
  using Hash = decltype([](std::uint64_t paint) { return scramble(paint); });
  Buffer<Index> ranks = first_equals<Hash>(pieces.size(), [&](Index i) { return pen_and_color(pieces[i]); });
  Buffer<Index> firsts = number_in_order(ranks);
  std::ranges::sort(firsts, {}, [&](Index i) { return pen_and_color(pieces[i]); });
  Buffer<Index> places(firsts.size());
  for (Index place = 0; place < firsts.size(); ++place) places[ranks[firsts[place]]] = place;
  for (Index& rank : ranks) rank = places[rank];
  return ranks;
}

std::vector<Before> constraints_of(std::span<const Meeting> meetings) {
  std::vector<Before> constraints(meetings.size());
  std::ranges::transform(meetings, constraints.begin(), &Meeting::order);
  return constraints;
}

}  // namespace

void order_ink(const Drawing& drawing, Buffer<InkPiece>& pieces, const Progress& progress) {
  if (std::ranges::all_of(pieces, [&](const InkPiece& piece) { return piece.color == pieces[0].color; })) {
    if (!std::ranges::is_sorted(pieces, {}, pen_and_color)) std::ranges::stable_sort(pieces, {}, pen_and_color);
    return;
  }
  const Buffer<Meeting> meetings = find_meetings(drawing, pieces, progress);
  std::vector<Before> constraints = constraints_of(meetings);
  if (const std::vector<Index> tangle = tangled(pieces.size(), constraints); !tangle.empty()) {
    untangle(drawing, tangle, meetings, pieces);
    // What is still tangled is a knot within a line's width, where the farthest may as well go first.
    sort_by_depth(drawing, pieces);
    constraints = constraints_of(find_meetings(drawing, pieces, progress));
  }
  const std::vector<Index> order = schedule(paint_ranks(pieces), constraints);
  rearrange(pieces, [&](std::size_t i) { return order[i]; });
}

}  // namespace limn
