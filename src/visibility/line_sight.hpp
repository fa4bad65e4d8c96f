#pragma once

#include "visibility/occluders.hpp"
#include "visibility/tints.hpp"

namespace limn {

/// A stretch of a line that looks the same throughout.
struct Stretch {
  enum class State {
    seen,
    hidden,
    left_out,  ///< Too faint to see, or between flush faces when its pen draws no such lines.
  };

  Interval along;
  State state;
  Rgb color;  ///< As tinted by whatever is translucent in front.
};

/// Finds what covers a line, exactly: it takes away the interval that each occluder covers.
///
/// Lines often run precisely along an occluder's edge. So this follows two copies of the line, a hair to its left
/// and right, and counts the line as covered where both are. An edge between two faces then hides it, and an
/// outer edge does not.
class LineSight {
 public:
  /// The stretches in order, from 0 at `from` to 1 at `to`. They are valid until the next call.
  std::span<const Stretch> trace(const Drawing& drawing, const Occluders& occluders, const Vec3& from, const Vec3& to,
                                 const Pen& pen, Rgb color);

  /// The same in steps, for those who know what may cover the line. cover() takes items of Occluders, and says
  /// whether more of them could change anything.
  void start(const Drawing& drawing, const Vec3& from, const Vec3& to, const Pen& pen, Rgb color);
  bool cover(std::span<const Index> items);
  std::span<const Stretch> finish();

  /// An empty one. If it becomes whole, the line is hidden and needs no tracing.
  static Veil veil_for(const Drawing& drawing, const Vec3& from, const Vec3& to, const Pen& pen);

 private:
  /// A face that the line lies in.
  struct Bed {
    Interval along;
    double tilt;  // Away from the eye as it leads away from the line, in degrees.
  };
  struct Side {
    std::vector<Bed> beds;
    IntervalSet hidden;
    std::vector<Tint> tints;
    std::vector<const Tint*> active;
  };

  void cover_with(const Triangle& triangle);
  void cover_with(const Circle& circle);
  [[nodiscard]] bool is_all_hidden() const { return sides_[0].hidden.is_whole() && sides_[1].hidden.is_whole(); }
  void add_beds(const std::array<Vec3, 3>& corners, const Vec3& normal);
  [[nodiscard]] std::array<Interval, 2> within(const std::array<Vec3, 3>& corners, Interval along) const;
  void add_patchy_cover(Side& side, Tint cover, const Surface& surface) const;
  void add_cover(Side& side, const Tint& cover) const;
  [[nodiscard]] double slack_behind(Index source) const;

  void make_stretches();
  [[nodiscard]] bool is_flush_at(double t) const;
  void add_tinted(Interval along);
  void add_stretch(const Stretch& stretch);
  void absorb_short_stretches();

  const Drawing* drawing_ = nullptr;
  const Pen* pen_ = nullptr;
  Rgb color_ = 0;
  Vec3 from_{};
  Vec3 to_{};
  Vec2 hair_{};
  double pixel_ = 0;  // As a fraction of the line.
  std::array<Side, 2> sides_;
  std::vector<double> cuts_;
  std::vector<Stretch> found_;
  std::vector<Stretch> stretches_;
};

}  // namespace limn
