#pragma once

#include <map>
#include <string>

#include "limn/page.hpp"

namespace limn {

/// Such as ` fill="#f00" fill-opacity=".5"`.
std::string color_attributes(std::string_view property, const Color& color);

/// The ids that earlier pages of the same file have given to gradients and images.
struct SvgDefinitions {
  std::size_t marks = 0;
  std::map<std::string, std::size_t> ramps;
  std::map<std::shared_ptr<const Image>, std::size_t> images;
};

/// Spells out a page's paints. Its ids start with "_-", which no layer's does.
class SvgPaints {
 public:
  explicit SvgPaints(const Page& page);
  /// Uses again what the page before defined, and leaves this page's for the next.
  SvgPaints(const Page& page, SvgDefinitions& known);

  /// The gradients and images, each once.
  [[nodiscard]] const std::string& definitions() const { return definitions_; }

  [[nodiscard]] bool has_ink() const { return has_ink_; }

  /// For any paint but a picture.
  [[nodiscard]] std::string attributes_of(std::size_t mark) const;

  /// The elements that show a mark's picture within a shape.
  [[nodiscard]] std::string picture_within(std::size_t mark, std::string_view shape) const;

 private:
  void define(SvgDefinitions& known);

  const Page& page_;
  std::size_t first_id_ = 0;
  std::string definitions_;
  bool has_ink_ = false;
  std::map<std::size_t, std::size_t> ids_;  // By mark.
};

}  // namespace limn
