#pragma once

#include <map>

#include "limn/page.hpp"
#include "write/pdf_objects.hpp"

namespace limn {

/// Points to the pixel.
inline constexpr double kPdfScale = 72.0 / 96;

std::string pdf_matrix(const Page::Frame& frame);
std::string pdf_color(const Color& color);

/// A page's gradients, images and opacities, as the resources that its contents name.
class PdfPaints {
 public:
  /// Adds the objects that they need.
  PdfPaints(const Page& page, PdfObjects& objects);

  /// The resource dictionary.
  [[nodiscard]] std::string resources() const;

  /// The operator that sets the opacity of any of the page's paints, or 1.
  [[nodiscard]] static std::string opacity(float alpha);

  /// For a gradient, the operators that make it the fill. For a picture, those that paint it.
  [[nodiscard]] const std::string& operators_of(std::size_t mark) const { return operators_.at(mark); }

 private:
  std::string define(const Page::Mark& mark, const Page::Ramp& ramp, double height, PdfObjects& objects);
  std::string define(const Page::Picture& picture, PdfObjects& objects);
  std::string define_opacity(float alpha);

  std::map<std::string, std::string> states_;  // By name.
  std::map<std::string, std::size_t> patterns_;
  std::map<const Image*, std::pair<std::size_t, std::string>> images_;
  std::map<std::size_t, std::string> operators_;
};

}  // namespace limn
