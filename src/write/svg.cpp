#include "write/svg.hpp"

#include <fmt/format.h>

#include <map>

#include "base/overloaded.hpp"
#include "base/parallel.hpp"
#include "write/path_data.hpp"
#include "write/xml_text.hpp"

namespace limn {
namespace {

std::string color_attributes(std::string_view property, const Color& color) {
  const bool is_short = color.red % 17 == 0 && color.green % 17 == 0 && color.blue % 17 == 0;
  std::string text =
      is_short ? fmt::format(R"( {}="#{:x}{:x}{:x}")", property, color.red / 17, color.green / 17, color.blue / 17)
               : fmt::format(R"( {}="#{:02x}{:02x}{:02x}")", property, color.red, color.green, color.blue);
  if (color.alpha < 1)
    text += fmt::format(R"( {}-opacity="{}")", property, short_number(color.alpha, color.alpha < 0.1 ? 5 : 3));
  return text;
}

std::string paint_attributes(const Page::Mark& mark) {
  const auto* stroke = std::get_if<Stroke>(&mark.paint);
  if (stroke == nullptr) return color_attributes("fill", std::get<Color>(mark.paint));
  std::string text = fmt::format(R"( fill="none"{} stroke-width="{}")", color_attributes("stroke", stroke->color),
                                 short_number(stroke->width, 3));
  if (stroke->dash.off > 0) {
    text += fmt::format(R"( stroke-dasharray="{} {}")", short_number(stroke->dash.on, 3),
                        short_number(stroke->dash.off, 3));
  }
  return text;
}

std::string element(const Page::Mark& mark, std::string_view attributes, int decimals) {
  return std::visit(Overloaded{[&](const Page::Path& path) {
                                 return fmt::format("<path{} d=\"{}\"/>\n", attributes, path_data(path, decimals));
                               },
                               [&](const Page::Circle& circle) {
                                 return fmt::format("<circle{} cx=\"{}\" cy=\"{}\" r=\"{}\"/>\n", attributes,
                                                    short_number(circle.center.x, decimals),
                                                    short_number(circle.center.y, decimals),
                                                    short_number(circle.radius, decimals + 1));
                               }},
                    mark.shape);
}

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
  // Marks in a row with one paint say it once, in a group.
  const auto shares_paint = [&](std::size_t a, std::size_t b) {
    return a < marks.size() && b < marks.size() && marks[a].paint == marks[b].paint && marks[a].layer == marks[b].layer;
  };
  std::vector<std::string> texts(marks.size());
  parallel_chunks(marks.size(), 1 + marks.size() / 256, [&](std::size_t, std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const bool follows = shares_paint(i - 1, i);
      const bool leads = shares_paint(i, i + 1);
      if (leads && !follows) texts[i] = fmt::format("<g{}>\n", paint_attributes(marks[i]));
      texts[i] += element(marks[i], leads || follows ? "" : paint_attributes(marks[i]), page.decimals);
      if (follows && !leads) texts[i] += "</g>\n";
    }
  });

  const bool has_ink =
      std::ranges::any_of(marks, [](const Page::Mark& mark) { return std::holds_alternative<Stroke>(mark.paint); });
  std::string out = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\"{2} width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\"{3}>\n",
      page.size.width, page.size.height,
      page.layers.empty() ? "" : R"( xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape")",
      has_ink ? R"( stroke-linecap="round" stroke-linejoin="round")" : "");
  if (page.background.shows()) {
    out += fmt::format("<rect width=\"{}\" height=\"{}\"{}/>\n", page.size.width, page.size.height,
                       color_attributes("fill", page.background));
  }
  std::size_t bytes = out.size();
  for (const std::string& text : texts) bytes += text.size();
  out.reserve(bytes + 1024);
  Layers layers(page, out);
  for (std::size_t i = 0; i < marks.size(); ++i) {
    if (i == 0 || marks[i].layer != marks[i - 1].layer) layers.enter(marks[i].layer);
    out += texts[i];
  }
  layers.enter({});
  out += "</svg>\n";
  return out;
}

}  // namespace limn
