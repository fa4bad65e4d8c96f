#include "write/svg_paints.hpp"

#include <fmt/format.h>

#include "base/gather.hpp"
#include "write/path_data.hpp"
#include "write/png.hpp"

namespace limn {
namespace {

std::string hex_of(const Color& c) {
  if (c.red % 17 == 0 && c.green % 17 == 0 && c.blue % 17 == 0)
    return fmt::format("#{:x}{:x}{:x}", c.red / 17, c.green / 17, c.blue / 17);
  return fmt::format("#{:02x}{:02x}{:02x}", c.red, c.green, c.blue);
}

std::string opacity_attribute(std::string_view name, float alpha) {
  return alpha < 1 ? fmt::format(R"( {}="{}")", name, short_number(alpha, alpha < 0.1 ? 5 : 3)) : "";
}

std::string matrix_of(const Page::Frame& f) {
  return fmt::format("matrix({:.6g} {:.6g} {:.6g} {:.6g} {:.7g} {:.7g})", f.x.x + 0.0, f.x.y + 0.0, f.y.x + 0.0,
                     f.y.y + 0.0, f.origin.x + 0.0, f.origin.y + 0.0);
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    std::uint32_t bits = 0;
    for (std::size_t j = i; j < i + 3; ++j)
      bits = bits << 8 | (j < bytes.size() ? static_cast<std::uint8_t>(bytes[j]) : 0);
    for (std::size_t j = 0; j < 4; ++j) text += i + j <= bytes.size() ? kDigits[bits >> (18 - 6 * j) & 63] : '=';
  }
  return text;
}

std::string definition_of(const Page::Ramp& ramp, std::size_t id) {
  const std::string_view kind = ramp.radial ? "radialGradient" : "linearGradient";
  const std::string place =
      ramp.radial ? fmt::format(R"(cx="0" cy="0" r="1" fx="{:.4g}" fy="{:.4g}")", ramp.focus.x, ramp.focus.y)
                  : R"(x2="1")";
  std::string text = fmt::format(R"(<{} id="_-{}" {} gradientUnits="userSpaceOnUse" gradientTransform="{}">)", kind, id,
                                 place, matrix_of(ramp.frame));
  for (const auto& [at, color] : ramp.stops) {
    text += fmt::format(R"(<stop offset="{}" stop-color="{}"{}/>)", short_number(at, 4), hex_of(color),
                        opacity_attribute("stop-opacity", color.alpha));
  }
  return fmt::format("{}</{}>\n", text, kind);
}

}  // namespace

std::string color_attributes(std::string_view property, const Color& color) {
  return fmt::format(R"( {}="{}"{})", property, hex_of(color),
                     opacity_attribute(fmt::format("{}-opacity", property), color.alpha));
}

SvgPaints::SvgPaints(const Page& page) : page_(page) {
  SvgDefinitions none;
  define(none);
}

SvgPaints::SvgPaints(const Page& page, SvgDefinitions& known) : page_(page), first_id_(known.marks) { define(known); }

void SvgPaints::define(SvgDefinitions& known) {
  SvgDefinitions used{first_id_ + page_.marks.size(), {}, {}};
  const auto is_fancy = [&](std::size_t i) { return !std::holds_alternative<Color>(page_.marks[i].paint); };
  for (const std::size_t i : numbers_where(page_.marks.size(), is_fancy)) {
    const std::size_t fresh = first_id_ + i;
    const auto is_new = [&](auto table, const auto& key) {
      ids_[i] = (used.*table)[key] = (known.*table).try_emplace(key, fresh).first->second;
      return ids_[i] == fresh;
    };
    const Page::Paint& paint = page_.marks[i].paint;
    has_ink_ |= std::holds_alternative<Page::Ink>(paint);
    if (const auto* ramp = std::get_if<Page::Ramp>(&paint)) {
      if (is_new(&SvgDefinitions::ramps, definition_of(*ramp, 0))) definitions_ += definition_of(*ramp, fresh);
    } else if (const auto* picture = std::get_if<Page::Picture>(&paint)) {
      if (!is_new(&SvgDefinitions::images, picture->image)) continue;
      definitions_ += fmt::format(
          R"(<image id="_-{}" width="{}" height="{}" xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="data:image/png;base64,{}"/>)"
          "\n",
          fresh, picture->image->width, picture->image->height, base64(encode_png(*picture->image)));
    }
  }
  known = std::move(used);
}

std::string SvgPaints::attributes_of(std::size_t mark) const {
  const Page::Paint& paint = page_.marks[mark].paint;
  if (const auto* color = std::get_if<Color>(&paint)) return color_attributes("fill", *color);
  const auto* ink = std::get_if<Page::Ink>(&paint);
  if (ink == nullptr) return fmt::format(R"x( fill="url(#_-{})")x", ids_.at(mark));
  const Stroke* stroke = &ink->stroke;
  std::string text = fmt::format(R"( fill="none"{} stroke-width="{}")", color_attributes("stroke", stroke->color),
                                 short_number(stroke->width, 3));
  if (!ink->round_ends) text += R"( stroke-linecap="butt")";
  if (stroke->dash.off > 0)
    text += fmt::format(R"( stroke-dasharray="{} {}")", short_number(stroke->dash.on, 3),
                        short_number(stroke->dash.off, 3));
  return text;
}

std::string SvgPaints::picture_within(std::size_t mark, std::string_view shape) const {
  const auto& [image, frame, opacity] = std::get<Page::Picture>(page_.marks[mark].paint);
  return fmt::format(R"x(<clipPath id="_-{0}c">{1}</clipPath><g clip-path="url(#_-{0}c)">)x"
                     R"x(<use xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="#_-{2}" transform="{3}"{4}/></g>)x"
                     "\n",
                     first_id_ + mark, shape, ids_.at(mark),
                     matrix_of({frame.origin, frame.x / double(image->width), frame.y / double(image->height)}),
                     opacity_attribute("opacity", opacity));
}

}  // namespace limn
