#pragma once

#include <string>
#include <vector>

namespace limn {

/// A compressed stream object. `entries` go into its dictionary.
std::string pdf_stream(std::string_view entries, std::string_view bytes);

/// The numbered objects of a PDF file.
class PdfObjects {
 public:
  /// Returns a reference to it, such as "4 0 R".
  std::string add(std::string object);

  /// A reference to the one that will follow the next.
  [[nodiscard]] std::string after_next() const;

  /// The whole file.
  [[nodiscard]] std::string with_root(std::string_view catalog, std::string_view info) const;

 private:
  std::vector<std::string> objects_;
};

}  // namespace limn
