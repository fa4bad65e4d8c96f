#include "read/typesetter.hpp"

#include <fribidi.h>

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "geometry/form.hpp"
#include "read/font_list.hpp"

namespace limn {
namespace {

constexpr std::size_t kMostBytes = 100'000;
constexpr int kMostMarks = 100;

using Characters = std::vector<std::uint32_t>;
using Glyphs = std::vector<Typeface::Glyph>;

struct FriBidi : SharedLibrary {
  FriBidi() : SharedLibrary("libfribidi.so.0", "text", "libfribidi0") {}

  LIMN_IMPORT(fribidi_get_bidi_types);
  LIMN_IMPORT(fribidi_get_bracket_types);
  LIMN_IMPORT(fribidi_get_par_embedding_levels_ex);
};

// Characters that are shaped together.
struct Run {
  int start;
  int length;
  FriBidiLevel level;  ///< Odd ones go from right to left.
  hb_script_t script;
  Typeface* face;
};

std::vector<FriBidiLevel> levels_of(const FriBidi& bidi, const Characters& line) {
  const int length = static_cast<int>(line.size());
  std::vector<FriBidiCharType> types(length);
  std::vector<FriBidiBracketType> brackets(length);
  std::vector<FriBidiLevel> levels(length);
  FriBidiParType direction = FRIBIDI_PAR_ON;
  bidi.fribidi_get_bidi_types(line.data(), length, types.data());
  bidi.fribidi_get_bracket_types(line.data(), length, types.data(), brackets.data());
  if (bidi.fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &direction, levels.data()) == 0) {
    throw std::bad_alloc();
  }
  return levels;
}

// Rule L2 of Unicode's bidirectional algorithm.
void order_left_to_right(std::vector<Run>& runs) {
  for (auto level = std::ranges::max(runs, {}, &Run::level).level; level > 0; --level) {
    const auto is_turned = [&](const Run& run) { return run.level >= level; };
    for (auto end = runs.begin(); end != runs.end();) {
      const auto start = std::find_if(end, runs.end(), is_turned);
      end = std::find_if_not(start, runs.end(), is_turned);
      std::reverse(start, end);
    }
  }
}

void append(Curve& curve, const Typeface::Glyph& glyph) {
  const Vec3 shift(glyph.place, 0);
  for (const Curve::Contour& contour : glyph.outline->contours()) {
    // Some glyphs have lone points, as anchors for marks.
    if (contour.pieces.size() < 2) continue;
    curve.move_to(contour.start + shift);
    for (const auto& [first, second, end, straight] : contour.pieces) {
      straight ? curve.line_to(end + shift) : curve.bezier_to(first + shift, second + shift, end + shift);
    }
    curve.close();
  }
}

// Keeps a form for each glyph, or run of glyphs that reach into each other, so that it is triangulated only once.
class StampCase {
 public:
  std::vector<Stamp> stamps_for(Glyphs glyphs) {
    std::erase_if(glyphs, [&](const Typeface::Glyph& glyph) { return stamp_of({&glyph, 1}).form->bounds().empty(); });
    const auto reach_of = [&](const Typeface::Glyph& glyph) {
      const Bounds bounds = stamp_of({&glyph, 1}).form->bounds();
      return glyph.place.x + Vec2(bounds.low.x - kGap, bounds.high.x + kGap);
    };
    std::vector<Stamp> stamps;
    for (auto first = glyphs.begin(), end = first; first != glyphs.end(); first = end) {
      Vec2 reach = reach_of(*end++);
      for (; end != glyphs.end(); ++end) {
        const Vec2 next = reach_of(*end);
        if (next[0] > reach[1] || next[1] < reach[0]) break;
        reach = {std::min(reach[0], next[0]), std::max(reach[1], next[1])};
      }
      stamps.push_back(stamp_of({first, end}));
    }
    return stamps;
  }

 private:
  static constexpr double kGap = 0.002;  // Ems. Bounds are right to less than this.
  static constexpr double kSteps = 1 << 20;

  Stamp stamp_of(std::span<const Typeface::Glyph> run) {
    std::vector<std::tuple<const Curve*, double, double>> key;
    for (const Typeface::Glyph& glyph : run) {
      const Vec2 place = glm::round((glyph.place - run[0].place) * kSteps) / kSteps;
      key.emplace_back(glyph.outline, place.x, place.y);
    }
    std::shared_ptr<const Form>& form = forms_[key];
    if (!form) {
      Curve outline;
      for (const auto& [curve, x, y] : key) append(outline, {curve, {x, y}});
      form = std::make_shared<const Form>(Form::Kind::flat, Figure{{{std::move(outline)}}});
    }
    return {form, run[0].place};
  }

  std::map<std::vector<std::tuple<const Curve*, double, double>>, std::shared_ptr<const Form>> forms_;
};

}  // namespace

class Typesetter::Shaper {
 public:
  explicit Shaper(const std::string& font_name) : fonts_(hb_, font_name) {}

  Glyphs set(std::string_view text, Align align) {
    const double share = align == Align::left ? 0 : align == Align::center ? 0.5 : 1;
    double baseline = (cap_height_ - line_spacing_ * static_cast<double>(std::ranges::count(text, '\n'))) / 2;
    Glyphs glyphs;
    for (std::size_t start = 0; start < text.size(); baseline += line_spacing_) {
      const std::string_view line = text.substr(start, text.find('\n', start) - start);
      const std::size_t first = glyphs.size();
      const double width = set_line(decoded(line), glyphs);
      for (std::size_t i = first; i < glyphs.size(); ++i) glyphs[i].place += Vec2(-share * width, baseline);
      start += line.size() + 1;
    }
    return glyphs;
  }

  StampCase stamps;

 private:
  // Bytes that are not UTF-8 become U+FFFD. A tab is a space, and other controls are dropped.
  Characters decoded(std::string_view line) {
    hb_.hb_buffer_clear_contents(buffer_.get());
    hb_.hb_buffer_add_utf8(buffer_.get(), line.data(), static_cast<int>(line.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* items = hb_.hb_buffer_get_glyph_infos(buffer_.get(), &count);
    Characters characters;
    for (unsigned i = 0; i < count; ++i) {
      const std::uint32_t character = items[i].codepoint == '\t' ? ' ' : items[i].codepoint;
      if (category_of(character) != HB_UNICODE_GENERAL_CATEGORY_CONTROL) characters.push_back(character);
    }
    return characters;
  }

  double set_line(const Characters& line, Glyphs& glyphs) {
    if (line.empty()) return 0;
    std::vector<Run> runs = runs_of(line);
    order_left_to_right(runs);
    double x = 0;
    for (const Run& run : runs) {
      hb_.hb_buffer_clear_contents(buffer_.get());
      // The whole line goes in as context, so that letters join across runs.
      hb_.hb_buffer_add_utf32(buffer_.get(), line.data(), static_cast<int>(line.size()), run.start, run.length);
      hb_.hb_buffer_set_direction(buffer_.get(), run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
      hb_.hb_buffer_set_script(buffer_.get(), run.script);
      x = run.face->set(buffer_.get(), x, glyphs);
    }
    return x;
  }

  std::vector<Run> runs_of(const Characters& line) {
    const std::vector<FriBidiLevel> levels = levels_of(bidi_, line);
    // Digits, punctuation and marks go with the script before them, or at the start with the first.
    const auto has_script = [&](std::uint32_t character) {
      const hb_script_t script = hb_.hb_unicode_script(unicode_, character);
      return script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN;
    };
    const auto letter = std::ranges::find_if(line, has_script);
    hb_script_t script = letter == line.end() ? HB_SCRIPT_LATIN : hb_.hb_unicode_script(unicode_, *letter);
    std::vector<Run> runs;
    for (int i = 0, marks = 0; i < std::ssize(line); ++i) {
      // Format characters, such as joiners, take no room either.
      if (category_of(line[i]) != HB_UNICODE_GENERAL_CATEGORY_FORMAT) marks = is_mark(line[i]) ? marks + 1 : 0;
      if (marks > kMostMarks) fail("a letter has more than {} accents or other marks; remove some", kMostMarks);
      if (has_script(line[i])) script = hb_.hb_unicode_script(unicode_, line[i]);
      Typeface* face = i > 0 && clings(line[i], *runs.back().face) ? runs.back().face : &fonts_.face_for(line[i]);
      if (i == 0 || runs.back().level != levels[i] || runs.back().script != script || runs.back().face != face) {
        runs.push_back({i, 0, levels[i], script, face});
      }
      ++runs.back().length;
    }
    return runs;
  }

  // Marks and joiners only work in the face of the letter that they follow.
  [[nodiscard]] bool clings(std::uint32_t character, const Typeface& face) const {
    const bool is_selector = (character >= 0xfe00 && character <= 0xfe0f) || character >> 12 == 0xe0;
    return is_selector || character == 0x200c || character == 0x200d || (is_mark(character) && face.has(character));
  }

  [[nodiscard]] bool is_mark(std::uint32_t character) const {
    const hb_unicode_general_category_t category = category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
  }

  [[nodiscard]] hb_unicode_general_category_t category_of(std::uint32_t character) const {
    return hb_.hb_unicode_general_category(unicode_, character);
  }

  HarfBuzz hb_;
  FriBidi bidi_;
  FontList fonts_;
  double cap_height_ = fonts_.first().cap_height();
  double line_spacing_ = fonts_.first().line_spacing();
  hb_unicode_funcs_t* unicode_ = hb_.hb_unicode_funcs_get_default();
  Owned<hb_buffer_t> buffer_{hb_.hb_buffer_create(), hb_.hb_buffer_destroy};
};

Typesetter::Typesetter(std::string_view font_name) : font_name_(font_name) {
  constexpr std::size_t kLongestName = 1000;
  if (font_name.size() > kLongestName) fail("a font's name is past the limit of {} bytes; shorten it", kLongestName);
}

Typesetter::~Typesetter() = default;

Figure Typesetter::typeset(std::string_view utf8, Align align) const {
  if (utf8.empty()) return {};
  if (utf8.size() > kMostBytes) fail("a text of {} bytes is past the limit of {}; split it", utf8.size(), kMostBytes);
  const std::lock_guard lock(mutex_);
  if (!shaper_) shaper_ = std::make_unique<Shaper>(font_name_);
  std::vector<Stamp> stamps = shaper_->stamps.stamps_for(shaper_->set(utf8, align));
  Figure figure;
  if (!stamps.empty()) figure.regions.push_back({.outline = {}, .stamps = std::move(stamps)});
  return figure;
}

Font::Font(std::string_view name) : typesetter_(std::make_shared<const Typesetter>(name)) {}

}  // namespace limn
