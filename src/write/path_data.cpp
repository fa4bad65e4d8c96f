#include "write/path_data.hpp"

#include <array>
#include <cmath>

namespace limn {
namespace {

// Counts in steps of the last decimal, so that relative moves add up exactly.
class Speller {
 public:
  explicit Speller(int decimals) : decimals_(decimals) {
    for (int place = 0; place < decimals; ++place) steps_ *= 10;
  }

  [[nodiscard]] std::int64_t steps_of(double value) const { return std::llrint(value * steps_); }

  void command(char letter) {
    // After a move, further pairs are lines.
    if (letter == last_ || (letter == 'l' && last_ == 'm')) {
      last_ = letter;
      return;
    }
    text += last_ = letter;
    after_number_ = false;
  }

  void number(std::int64_t steps) {
    std::array<char, 32> digits{};
    char* const end = digits.data() + digits.size();
    char* first = end;
    auto rest = static_cast<std::uint64_t>(std::abs(steps));
    for (int place = 0; place < decimals_; ++place, rest /= 10) {
      if (rest % 10 != 0 || first != end) *--first = static_cast<char>('0' + rest % 10);
    }
    const bool has_point = first != end;
    if (has_point) *--first = '.';
    for (; rest > 0 || first == end; rest /= 10) *--first = static_cast<char>('0' + rest % 10);
    if (steps < 0) *--first = '-';
    if (after_number_ && *first != '-' && (*first != '.' || !after_point_)) *--first = ' ';
    text.append(first, end - first);
    after_number_ = true;
    after_point_ = has_point;
  }

  void move() {
    last_ = 0;
    command('m');
  }

  std::string text;

 private:
  int decimals_;
  double steps_ = 1;
  char last_ = 0;
  bool after_number_ = false;
  bool after_point_ = false;
};

}  // namespace

std::string path_data(const Page::Path& path, int decimals) {
  using Steps = glm::vec<2, std::int64_t>;
  Speller out(decimals);
  Steps pen(0);
  for (const Page::Polyline& line : path) {
    Steps start = pen;
    for (std::size_t i = 0; i < line.points.size(); ++i) {
      const Steps point(out.steps_of(line.points[i].x), out.steps_of(line.points[i].y));
      const Steps step = point - pen;
      pen = point;
      if (i == 0) {
        start = point;
        out.move();
      } else {
        out.command('l');
      }
      out.number(step.x);
      out.number(step.y);
    }
    if (!line.closed || line.points.empty()) continue;
    out.command('z');
    pen = start;
  }
  return std::move(out.text);
}

std::string short_number(double value, int decimals) {
  Speller out(decimals);
  out.number(out.steps_of(value));
  return std::move(out.text);
}

}  // namespace limn
