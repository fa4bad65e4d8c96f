#include "read/font_list.hpp"

#include "base/fail.hpp"
#include "base/words.hpp"

namespace limn {

FontList::FontList(const HarfBuzz& hb, const std::string& name)
    : hb_(hb),
      wanted_(fc_.FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), fc_.FcPatternDestroy),
      fonts_(nullptr, fc_.FcFontSetDestroy) {
  if (!wanted_) fail("{} is not a font name; write one such as 'DejaVu Sans:bold'", in_quotes(name));
  fc_.FcConfigSubstitute(nullptr, wanted_.get(), FcMatchPattern);
  fc_.FcDefaultSubstitute(wanted_.get());
  FcResult result{};
  // Not trimmed, since a font that is of no use here could push out one that is.
  fonts_.reset(fc_.FcFontSort(nullptr, wanted_.get(), FcFalse, nullptr, &result));
  for (int rank = 0; fonts_ && rank < fonts_->nfont && first_ == nullptr; ++rank) first_ = open(rank);
  if (first_ == nullptr) {
    fail("text needs a TrueType or OpenType font, and none is installed; install the package fonts-dejavu-core");
  }
}

Typeface& FontList::face_for(std::uint32_t character) {
  Typeface*& face = chosen_[character];
  for (int rank = 0; face == nullptr && rank < fonts_->nfont; ++rank) {
    FcCharSet* covered = nullptr;
    fc_.FcPatternGetCharSet(fonts_->fonts[rank], FC_CHARSET, 0, &covered);
    if (covered != nullptr && fc_.FcCharSetHasChar(covered, character) != 0) face = open(rank);
  }
  if (face == nullptr) face = first_;
  return *face;
}

Typeface* FontList::open(int rank) {
  FcPattern* font = fonts_->fonts[rank];
  const auto has = [&](const char* property) {
    FcBool value = FcFalse;
    fc_.FcPatternGetBool(font, property, 0, &value);
    return value != FcFalse;
  };
  // A variable font is listed again for each of its named instances.
  if (!has(FC_OUTLINE) || has(FC_VARIABLE)) return nullptr;
  Typeface& face = opened_.try_emplace(rank, hb_, source_of(font)).first->second;
  return face.usable() ? &face : nullptr;
}

Typeface::Source FontList::source_of(FcPattern* font) const {
  FcChar8* file = nullptr;
  int index = 0;
  FcMatrix* m = nullptr;
  fc_.FcPatternGetString(font, FC_FILE, 0, &file);
  fc_.FcPatternGetInteger(font, FC_INDEX, 0, &index);
  const Owned<FcPattern> prepared(fc_.FcFontRenderPrepare(nullptr, wanted_.get(), font), fc_.FcPatternDestroy);
  if (prepared) fc_.FcPatternGetMatrix(prepared.get(), FC_MATRIX, 0, &m);
  return {file != nullptr ? reinterpret_cast<const char*>(file) : "", static_cast<unsigned>(index),
          m != nullptr ? glm::dmat2(m->xx, m->yx, m->xy, m->yy) : glm::dmat2(1)};
}

}  // namespace limn
