#include "write/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "base/gather.hpp"
#include "paper/margins.hpp"
#include "write/svg_marks.hpp"
#include "write/xml_text.hpp"

namespace limn {
namespace {

// The tags that close and open the groups that Inkscape shows as layers.
class Layers {
 public:
  explicit Layers(const Page& page) : page_(page), ids_(page.layers.size()), labels_(page.layers.size()) {
    parallel_for(ids_.size(), [&](std::size_t layer) {
      ids_[layer] = xml_id(page.layers[layer].name);
      labels_[layer] = xml_text(page.layers[layer].name);
    });
    uses_.reserve(ids_.size());
  }

  std::string enter(std::optional<std::size_t> layer) {
    wanted_.clear();
    for (; layer && wanted_.size() <= page_.layers.size(); layer = page_.layers.at(*layer).parent)
      wanted_.insert(wanted_.begin(), *layer);
    const std::size_t shared = std::ranges::mismatch(open_, wanted_).in1 - open_.begin();
    std::string tags;
    for (std::size_t i = shared; i < open_.size(); ++i) tags += "</g>\n";
    for (const std::size_t inner : std::span(wanted_).subspan(shared)) {
      tags += fmt::format("<g id=\"{}\" inkscape:groupmode=\"layer\" inkscape:label=\"{}\">\n", unique(ids_[inner]),
                          labels_[inner]);
    }
    open_.swap(wanted_);
    return tags;
  }

 private:
  // A layer comes back wherever the painting order needs it, and an id may not.
  std::string unique(const std::string& wanted) {
    std::string id = wanted;
    while (!uses_.try_emplace(id, 1).second) id = fmt::format("{}-{}", wanted, ++uses_[wanted]);
    return id;
  }

  const Page& page_;
  std::vector<std::string> ids_;
  std::vector<std::string> labels_;
  std::vector<std::size_t> open_;
  std::vector<std::size_t> wanted_;
  std::unordered_map<std::string, int> uses_;
};

// The marks in their layers, in parts that follow each other.
std::vector<std::string> body_of(const Page& page, const SvgPaints& paints) {
  const auto& marks = page.marks;
  const Buffer<std::uint32_t> changes = numbers_where(
      marks.size(), [&](std::size_t i) { return marks[i].layer != (i > 0 ? marks[i - 1].layer : std::nullopt); });
  Layers layers(page);
  std::vector<std::string> tags(changes.size());
  std::ranges::transform(changes, tags.begin(), [&](std::size_t i) { return layers.enter(marks[i].layer); });
  const std::size_t size = 1 + marks.size() / 256;
  std::vector<std::string> parts(chunk_count(marks.size(), size));
  parallel_chunks(marks.size(), size, [&](std::size_t part, std::size_t begin, std::size_t end) {
    std::string text;
    for (auto change = std::ranges::lower_bound(changes, begin); begin < end; ++begin) {
      if (change != changes.end() && *change == begin) text += tags[change++ - changes.begin()];
      add_svg_mark(page, paints, begin, text);
    }
    parts[part] = std::move(text);
  });
  parts.push_back(layers.enter({}));
  return parts;
}

void append(std::span<const std::string> parts, std::string& out) {
  std::vector<std::size_t> starts{out.size()};
  for (const std::string& part : parts) starts.push_back(starts.back() + part.size());
  out.resize_and_overwrite(starts.back(), [&](char* text, std::size_t size) {
    ask_for_huge_pages(text, size);
    parallel_jobs(parts.size(), [&](std::size_t i) { std::ranges::copy(parts[i], text + starts[i]); });
    return size;
  });
}

}  // namespace

std::string encode_svg(const Page& page) {
  const SvgPaints paints(page);
  std::string out = svg_root(
      page,
      fmt::format("{}{}", page.layers.empty() ? "" : R"( xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape")",
                  paints.has_ink() ? kRoundInk : ""));
  if (!paints.definitions().empty()) out += fmt::format("<defs>\n{}</defs>\n", paints.definitions());
  out += svg_background(page);
  const bool is_clipped = overflows(page);
  if (is_clipped) out += svg_margins(page) + kWithinMargins;
  std::vector<std::string> parts = body_of(page, paints);
  parts.emplace_back(is_clipped ? "</g>\n</svg>\n" : "</svg>\n");
  append(parts, out);
  return out;
}

}  // namespace limn
