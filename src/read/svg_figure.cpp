#include "read/svg_figure.hpp"

#include <map>
#include <unordered_map>

#include "base/fail.hpp"
#include "geometry/affine.hpp"
#include "read/svg_paint.hpp"
#include "read/svg_pen.hpp"
#include "read/svg_values.hpp"

namespace limn {
namespace {

using Element = pugi::xml_node;
using svg::Inexact;

// The longer side of the page as Cairo draws it. Cairo keeps 1/256 of a unit.
constexpr double kPageSide = 2048;
constexpr std::size_t kMostRegions = 100'000;
constexpr std::size_t kMostPoints = 5'000'000;
constexpr int kMostDepth = 1000;

bool is(Element element, std::string_view name) { return element.name() == name; }

// Cairo's SVG, and its elements by their ids.
class PlainSvg {
 public:
  explicit PlainSvg(std::string text) : text_(std::move(text)) {
    if (!xml_.load_buffer_inplace(text_.data(), text_.size())) throw Inexact();
    Element page = root().child("rect").empty() ? root().child("g") : root();
    // The first coat from SvgDocument::plain(), unless Cairo dropped it under the artwork's own background.
    if (svg::property(page.child("rect"), "fill").starts_with("rgb(0.12")) page.remove_child("rect");
    xml_.find_node([&](Element element) {
      if (const auto id = element.attribute("id")) ids_.emplace(id.value(), element);
      return false;
    });
  }

  [[nodiscard]] Element root() const { return xml_.document_element(); }

  /// Takes "#id" or "url(#id)".
  [[nodiscard]] Element named(std::string_view link) const {
    link.remove_prefix(link.find('#') + 1);
    const auto found = ids_.find(link.substr(0, link.find(')')));
    if (found == ids_.end()) throw Inexact();
    return found->second;
  }

  [[nodiscard]] Element used_by(Element use) const { return named(use.attribute("xlink:href").value()); }

 private:
  std::string text_;
  pugi::xml_document xml_;
  std::unordered_map<std::string_view, Element> ids_;
};

// Closed, and without the contours that hold nothing.
Curve filled(const Curve& curve, const Matrix& transform) {
  const auto at = [&](const Vec3& point) { return Vec3(svg::moved(transform, point), 0); };
  Curve result;
  for (const Curve::Contour& contour : curve.contours()) {
    if (contour.pieces.empty() || (contour.pieces.size() == 1 && contour.pieces[0].straight)) continue;
    result.move_to(at(contour.start));
    for (const auto& [first, second, end, straight] : contour.pieces) {
      straight ? result.line_to(at(end)) : result.bezier_to(at(first), at(second), at(end));
    }
    result.close();
  }
  return result;
}

Curve path_of(Element shape) {
  if (is(shape, "rect")) {
    return filled(page_outline(svg::point(shape, "width", "height")),
                  svg::frame(svg::point(shape, "x", "y"), {1, 0}, {0, 1}));
  }
  if (!is(shape, "path")) throw Inexact();
  return Curve(shape.attribute("d").value());
}

// "M 1 1 Z" is a dot, which a Curve keeps only if it has a piece.
Curve stroked_path_of(Element shape) {
  if (!is(shape, "path")) throw Inexact();
  std::string data;
  for (const char c : std::string_view(shape.attribute("d").value())) {
    if (c == 'Z') data += "h0";
    data += c;
  }
  return Curve(data);
}

SvgPen pen_of(Element shape) {
  const std::string_view cap = svg::property(shape, "stroke-linecap");
  const std::string_view join = svg::property(shape, "stroke-linejoin");
  SvgPen pen{.width = svg::number(shape, "stroke-width", 1),
             .miter_limit = svg::number(shape, "stroke-miterlimit", 4),
             .dashes = svg::numbers_in(svg::property(shape, "stroke-dasharray")),
             .dash_offset = svg::number(shape, "stroke-dashoffset")};
  if (cap == "round") pen.cap = SvgPen::Cap::round;
  if (cap == "square") pen.cap = SvgPen::Cap::square;
  if (join == "round") pen.join = SvgPen::Join::round;
  if (join == "bevel") pen.join = SvgPen::Join::bevel;
  return pen;
}

class Reader {
 public:
  Reader(const PlainSvg& plain, const Vec2& page) : plain_(plain), page_(page_outline(page), false) {}

  std::vector<Figure::Region> read() && {
    add(plain_.root(), {.clip = &page_});
    return std::move(regions_);
  }

 private:
  struct Context {
    const Area* clip;
    Matrix to_page{1};
    double opacity = 1;
    int depth = 0;
  };

  void add(Element element, Context context) {
    if (is(element, "defs")) return;
    if (++context.depth > kMostDepth) throw Inexact();
    if (!svg::property(element, "filter").empty() || !svg::property(element, "comp-op").empty()) throw Inexact();
    context.to_page *= svg::matrix(element, "transform");
    Area clip;
    if (const std::string_view link = svg::property(element, "clip-path"); !link.empty()) {
      const Curve outline = filled(path_of(plain_.named(link).first_child()), context.to_page);
      clip = Area(outline, svg::property(element, "clip-rule") == "evenodd").within(*context.clip);
      if (clip.empty()) return;
      context.clip = &clip;
    }
    const double opacity = opacity_of(element);
    context.opacity *= opacity;
    if (context.opacity <= 0) return;
    const std::size_t first = regions_.size();
    if (is(element, "svg") || is(element, "g")) {
      for (const Element child : element.children()) add(child, context);
    } else if (is(element, "use")) {
      if (svg::point(element, "x", "y") != Vec2(0)) throw Inexact();
      add(plain_.used_by(element), context);
    } else {
      add_fill(element, context);
      add_stroke(element, context);
    }
    if (opacity < 1 && overlap_from(first)) throw Inexact();
  }

  // Cairo writes a group's opacity as a mask of one plain rectangle.
  [[nodiscard]] double opacity_of(Element element) const {
    const std::string_view link = svg::property(element, "mask");
    if (link.empty()) return 1;
    const Element sheet = plain_.named(link).first_child().first_child();
    if (!is(sheet, "rect") || !sheet.next_sibling().empty() || !svg::property(sheet, "fill").starts_with("rgb")) {
      throw Inexact();
    }
    return svg::number(sheet, "fill-opacity", 1);
  }

  [[nodiscard]] bool overlap_from(std::size_t first) const {
    if (regions_.size() < first + 2) return false;
    std::vector<Area> areas;
    for (const Figure::Region& region : std::span(regions_).subspan(first)) {
      areas.emplace_back(region.outline, region.even_odd);
    }
    return Area::any_overlap(areas);
  }

  void add_fill(Element shape, const Context& context) {
    if (svg::property(shape, "fill") == "none") return;
    Figure::Region region{filled(path_of(shape), context.to_page), svg::property(shape, "fill-rule") == "evenodd"};
    if (!context.clip->surely_holds(bounds_of(region.outline))) {
      const Area area(region.outline, region.even_odd);
      if (area.empty() || !context.clip->holds(area)) region = {area.within(*context.clip).outline()};
    }
    paint(std::move(region), shape, "fill", svg::number(shape, "fill-opacity", 1), context);
  }

  void add_stroke(Element shape, const Context& context) {
    const std::string_view ink = svg::property(shape, "stroke");
    if (ink.empty() || ink == "none") return;
    // The pen is round in the path's own space, and is transformed along with it.
    const double scale = std::max(glm::length(context.to_page[0]), glm::length(context.to_page[1]));
    if (scale == 0) throw Inexact();
    std::vector<Area::Ring> rings = pen_of(shape).trace(stroked_path_of(shape), Area::kTolerance / scale);
    for (Area::Ring& ring : rings) {
      for (Vec2& point : ring) point = svg::moved(context.to_page, point);
    }
    paint({Area(rings, false).within(*context.clip).outline()}, shape, "stroke",
          svg::number(shape, "stroke-opacity", 1), context);
  }

  void paint(Figure::Region region, Element shape, const char* part, double opacity, const Context& context) {
    opacity *= context.opacity;
    if (region.outline.contours().empty() || opacity <= 0) return;
    for (const Curve::Contour& contour : region.outline.contours()) points_ += contour.pieces.size() + 1;
    if (regions_.size() >= kMostRegions || points_ > kMostPoints) {
      fail("it has more than the limit of {} shapes or {} points; simplify it, or export it as PNG", kMostRegions,
           kMostPoints);
    }
    const std::string_view ink = svg::property(shape, part);
    if (!ink.starts_with("url")) {
      region.color = svg::color(shape, part, opacity);
    } else if (const Element source = plain_.named(ink); is(source, "pattern")) {
      region.decal = image_decal(source, context.to_page, opacity);
    } else {
      region.decal = svg::gradient_decal(source, context.to_page, bounds_of(region.outline), opacity);
    }
    regions_.push_back(std::move(region));
  }

  // An image comes as a pattern of just that image, clipped to one tile. A real pattern holds a group.
  Decal image_decal(Element pattern, const Matrix& to_page, double opacity) {
    const Element image = plain_.used_by(pattern.child("use"));
    if (!is(image, "image")) throw Inexact();
    auto& texture = images_[{image, opacity}];
    if (!texture) texture = std::make_shared<const Texture>(svg::embedded_image(image, opacity));
    const Vec2 size = svg::point(image, "width", "height");
    return {texture, to_page * svg::matrix(pattern, "patternTransform") * svg::frame({0, 0}, {size.x, 0}, {0, size.y})};
  }

  const PlainSvg& plain_;
  Area page_;
  std::vector<Figure::Region> regions_;
  std::size_t points_ = 0;
  std::map<std::pair<Element, double>, std::shared_ptr<const Texture>> images_;
};

double scale_to(double side, const SvgDocument& document) {
  return side / std::max(document.size().x, document.size().y);
}

}  // namespace

Curve page_outline(const Vec2& size) {
  return Curve().move_to({0, 0, 0}).line_to({size.x, 0, 0}).line_to({size, 0}).line_to({0, size.y, 0}).close();
}

std::optional<Figure> figure_of(const SvgDocument& document) try {
  const double scale = scale_to(kPageSide, document);
  const PlainSvg plain(document.plain(scale));
  Figure figure{Reader(plain, document.size() * scale).read()};
  const Matrix to_pixels = svg::frame({0, 0}, {1 / scale, 0}, {0, 1 / scale});
  for (Figure::Region& region : figure.regions) {
    region.outline = filled(region.outline, to_pixels);
    if (region.decal.texture) region.decal.to_shape = to_pixels * region.decal.to_shape;
  }
  return figure;
} catch (const Inexact&) {
  return std::nullopt;
}

bool has_pixel_effects(const SvgDocument& document) try {
  const PlainSvg plain(document.plain(scale_to(64, document)));
  const auto is_effect = [&](Element element) {
    return is(element, "use") && !is(element.parent(), "pattern") && is(plain.used_by(element), "image");
  };
  return !plain.root().find_node(is_effect).empty();
} catch (const Inexact&) {
  return true;
}

}  // namespace limn
