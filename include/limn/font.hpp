#pragma once

#include <memory>
#include <string_view>

namespace limn {

class Typesetter;

/// One of the system's fonts. Copies share what has been loaded, so use one Font for many labels.
class Font {
 public:
  /// A fontconfig name, such as "serif", "DejaVu Sans:bold" or "monospace:italic". A font or glyph that is missing
  /// falls back as fontconfig says.
  explicit Font(std::string_view name = "sans-serif");

  /// For the engine's own use.
  [[nodiscard]] const Typesetter& typesetter() const { return *typesetter_; }

 private:
  std::shared_ptr<const Typesetter> typesetter_;
};

enum class Align { left, center, right };

}  // namespace limn
