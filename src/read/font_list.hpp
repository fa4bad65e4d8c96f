#pragma once

#include <fontconfig/fontconfig.h>

#include "read/typeface.hpp"

namespace limn {

/// The system's fonts, best first for one name. Each is opened when first needed. For one thread at a time.
class FontList {
 public:
  /// Throws if there is no font with outlines.
  FontList(const HarfBuzz& hb, const std::string& name);

  [[nodiscard]] Typeface& first() const { return *first_; }

  /// The best face that has the character, or else the first.
  Typeface& face_for(std::uint32_t character);

 private:
  struct Fontconfig : SharedLibrary {
    Fontconfig() : SharedLibrary("libfontconfig.so.1", "text", "libfontconfig1") {}

    LIMN_IMPORT(FcCharSetHasChar);
    LIMN_IMPORT(FcConfigSubstitute);
    LIMN_IMPORT(FcDefaultSubstitute);
    LIMN_IMPORT(FcFontRenderPrepare);
    LIMN_IMPORT(FcFontSetDestroy);
    LIMN_IMPORT(FcFontSort);
    LIMN_IMPORT(FcNameParse);
    LIMN_IMPORT(FcPatternDestroy);
    LIMN_IMPORT(FcPatternGetBool);
    LIMN_IMPORT(FcPatternGetCharSet);
    LIMN_IMPORT(FcPatternGetInteger);
    LIMN_IMPORT(FcPatternGetMatrix);
    LIMN_IMPORT(FcPatternGetString);
  };

  /// Null if it cannot give outlines.
  Typeface* open(int rank);
  Typeface::Source source_of(FcPattern* font) const;

  const HarfBuzz& hb_;
  Fontconfig fc_;
  Owned<FcPattern> wanted_;
  Owned<FcFontSet> fonts_;
  std::unordered_map<int, Typeface> opened_;
  std::unordered_map<std::uint32_t, Typeface*> chosen_;
  Typeface* first_ = nullptr;
};

}  // namespace limn
