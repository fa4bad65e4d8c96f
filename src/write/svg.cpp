#include "write/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "paper/margins.hpp"
#include "write/svg_marks.hpp"
#include "write/xml_text.hpp"

namespace limn {
namespace {

// Opens and closes the groups that Inkscape shows as layers.
class Layers {
 public:
  Layers(const Page& page, std::string& out) : page_(page), out_(out) {}

  void enter(std::optional<std::size_t> layer) {
    std::vector<std::size_t> wanted;
    for (; layer && wanted.size() <= page_.layers.size(); layer = page_.layers.at(*layer).parent)
      wanted.insert(wanted.begin(), *layer);
    const std::size_t shared = std::ranges::mismatch(open_, wanted).in1 - open_.begin();
    for (std::size_t i = shared; i < open_.size(); ++i) out_ += "</g>\n";
    for (std::size_t i = shared; i < wanted.size(); ++i) {
      const std::string& name = page_.layers[wanted[i]].name;
      out_ += fmt::format("<g id=\"{}\" inkscape:groupmode=\"layer\" inkscape:label=\"{}\">\n", unique(xml_id(name)),
                          xml_text(name));
    }
    open_ = std::move(wanted);
  }

 private:
  // A layer comes back wherever the painting order needs it, and an id may not.
  std::string unique(const std::string& wanted) {
    std::string id = wanted;
    while (!uses_.try_emplace(id, 1).second) id = fmt::format("{}-{}", wanted, ++uses_[wanted]);
    return id;
  }

  const Page& page_;
  std::string& out_;
  std::vector<std::size_t> open_;
  std::map<std::string, int> uses_;
};

}  // namespace

std::string encode_svg(const Page& page) {
  const auto& marks = page.marks;
  const SvgPaints paints(page);
  const std::vector<std::string> texts = svg_marks(page, paints);

  const bool has_ink =
      std::ranges::any_of(marks, [](const Page::Mark& mark) { return std::holds_alternative<Page::Ink>(mark.paint); });
  std::string out = svg_root(
      page,
      fmt::format("{}{}", page.layers.empty() ? "" : R"( xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape")",
                  has_ink ? kRoundInk : ""));
  if (!paints.definitions().empty()) out += fmt::format("<defs>\n{}</defs>\n", paints.definitions());
  out += svg_background(page);
  const bool is_clipped = overflows(page);
  if (is_clipped) out += svg_margins(page) + kWithinMargins;
  std::size_t bytes = out.size();
  for (const std::string& text : texts) bytes += text.size();
  out.reserve(bytes + 1024);
  Layers layers(page, out);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (i == 0 || marks[i].layer != marks[i - 1].layer) layers.enter(marks[i].layer);
    out += texts[i];
  }
  layers.enter({});
  out += is_clipped ? "</g>\n</svg>\n" : "</svg>\n";
  return out;
}

}  // namespace limn
