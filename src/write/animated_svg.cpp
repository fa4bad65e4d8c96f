#include "write/animated_svg.hpp"

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "write/svg_marks.hpp"

namespace limn {
namespace {

// A shorter element is not worth a reference.
constexpr std::size_t kWorthSharing = 100;

std::vector<std::string> elements_of(const Page& page, const SvgPaints& paints) {
  std::vector<std::string> texts(page.marks.size());
  parallel_chunks(texts.size(), 1 + texts.size() / 256, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t mark = begin; mark < end; ++mark) add_svg_mark(page, paints, mark, texts[mark]);
  });
  std::vector<std::string> elements;
  bool in_group = false;
  for (const std::string& text : texts) {
    (in_group ? elements.back() : elements.emplace_back()) += text;
    in_group = (in_group || text.starts_with("<g")) && !text.ends_with("</g>\n");
  }
  return elements;
}

}  // namespace

std::string AnimatedSvg::add(const Page& page) {
  const SvgPaints paints(page, definitions_);
  std::vector<std::string> elements = elements_of(page, paints);
  std::string background = svg_background(page);
  std::string out;
  if (next_ == 0) {
    out = svg_root(page, fmt::format(R"( xmlns:xlink="http://www.w3.org/1999/xlink"{})", kRoundInk));
    if (page.paper) out += svg_margins(page);
  }
  if (next_ == 0 || elements != last_ || background != last_background_) {
    if (next_ > 0) out += end_of_group();
    // Outside the group, since what is not displayed cannot paint.
    if (!paints.definitions().empty()) out += fmt::format("<defs>\n{}</defs>\n", paints.definitions());
    out += fmt::format("<g id=\"frame-{}\"{}>\n{}", next_, next_ > 0 ? R"( display="none")" : "", background);
    out += page.paper ? kWithinMargins + body_of(elements) + "</g>\n" : body_of(elements);
    last_background_ = std::move(background);
    group_start_ = next_;
    last_ = std::move(elements);
  }
  ++next_;
  return out;
}

std::string AnimatedSvg::finish() { return end_of_group() + "</svg>\n"; }

// An element gets an id when it comes a second time.
std::string AnimatedSvg::body_of(const std::vector<std::string>& elements) {
  std::string body;
  std::unordered_map<std::string, std::size_t> ids;
  for (const std::string& element : elements) {
    const auto known = last_ids_.find(element);
    if (known == last_ids_.end()) {
      body += element;
    } else if (known->second == 0) {
      body += fmt::format("<g id=\"s{}\">{}</g>\n", known->second = ++ids_, element);
    } else {
      body += fmt::format("<use xlink:href=\"#s{}\"/>\n", known->second);
    }
    if (element.size() > kWorthSharing) ids[element] = known != last_ids_.end() ? known->second : 0;
  }
  last_ids_ = std::move(ids);
  return body;
}

std::string AnimatedSvg::end_of_group() const {
  std::string values = "inline";
  std::string times = "0";
  if (group_start_ > 0) {
    values = "none;inline";
    times += fmt::format(";{:.8f}", 1.0 * group_start_ / frames_);
  }
  if (next_ < frames_) {
    values += ";none";
    times += fmt::format(";{:.8f}", 1.0 * next_ / frames_);
  }
  return fmt::format(R"(<animate attributeName="display" values="{}" keyTimes="{}" calcMode="discrete" dur="{:.6f}s" )"
                     "repeatCount=\"indefinite\"/>\n</g>\n",
                     values, times, frames_ / fps_);
}

}  // namespace limn
