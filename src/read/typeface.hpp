#pragma once

#include <hb-ot.h>

#include <glm/mat2x2.hpp>
#include <string>
#include <unordered_map>

#include "limn/curve.hpp"
#include "system/owned.hpp"
#include "system/shared_library.hpp"

namespace limn {

struct HarfBuzz : SharedLibrary {
  HarfBuzz() : SharedLibrary("libharfbuzz.so.0", "text", "libharfbuzz0b") {}

  LIMN_IMPORT(hb_blob_create_from_file);
  LIMN_IMPORT(hb_blob_destroy);
  LIMN_IMPORT(hb_buffer_add_utf32);
  LIMN_IMPORT(hb_buffer_add_utf8);
  LIMN_IMPORT(hb_buffer_clear_contents);
  LIMN_IMPORT(hb_buffer_create);
  LIMN_IMPORT(hb_buffer_destroy);
  LIMN_IMPORT(hb_buffer_get_glyph_infos);
  LIMN_IMPORT(hb_buffer_get_glyph_positions);
  LIMN_IMPORT(hb_buffer_set_direction);
  LIMN_IMPORT(hb_buffer_set_script);
  LIMN_IMPORT(hb_draw_funcs_create);
  LIMN_IMPORT(hb_draw_funcs_destroy);
  LIMN_IMPORT(hb_draw_funcs_set_close_path_func);
  LIMN_IMPORT(hb_draw_funcs_set_cubic_to_func);
  LIMN_IMPORT(hb_draw_funcs_set_line_to_func);
  LIMN_IMPORT(hb_draw_funcs_set_move_to_func);
  LIMN_IMPORT(hb_face_create);
  LIMN_IMPORT(hb_face_destroy);
  LIMN_IMPORT(hb_face_get_glyph_count);
  LIMN_IMPORT(hb_face_get_upem);
  LIMN_IMPORT(hb_font_create);
  LIMN_IMPORT(hb_font_destroy);
  LIMN_IMPORT(hb_font_get_glyph_extents);
  LIMN_IMPORT(hb_font_get_glyph_shape);
  LIMN_IMPORT(hb_font_get_h_extents);
  LIMN_IMPORT(hb_font_get_nominal_glyph);
  LIMN_IMPORT(hb_font_set_var_named_instance);
  LIMN_IMPORT(hb_ot_metrics_get_position);
  LIMN_IMPORT(hb_shape);
  LIMN_IMPORT(hb_unicode_funcs_get_default);
  LIMN_IMPORT(hb_unicode_general_category);
  LIMN_IMPORT(hb_unicode_script);
};

/// One face of a font file. Lengths are in ems, with y down. For one thread at a time.
class Typeface {
 public:
  struct Source {
    std::string file;
    unsigned index;    ///< The face in the low 16 bits, and above them the named instance, from 1.
    glm::dmat2 slant;  ///< With y up. It stands in for an italic that is not installed.
  };
  struct Glyph {
    const Curve* outline;  ///< It lasts as long as the face, and does not change.
    Vec2 place;
  };

  Typeface(const HarfBuzz& hb, const Source& source);

  /// False if the file is gone, or is not TrueType or OpenType.
  [[nodiscard]] bool usable() const { return usable_; }
  [[nodiscard]] bool has(std::uint32_t character) const;
  [[nodiscard]] double cap_height() const;
  [[nodiscard]] double line_spacing() const;

  /// Shapes the buffer's text, and adds its glyphs from `x` on. Returns where they end.
  double set(hb_buffer_t* text, double x, std::vector<Glyph>& glyphs);

 private:
  const Curve& outline(hb_codepoint_t glyph);

  const HarfBuzz& hb_;
  Owned<hb_font_t> font_;
  bool usable_ = false;
  double unit_ = 1;
  glm::dmat2 to_ems_{1};
  std::unordered_map<hb_codepoint_t, Curve> outlines_;
};

}  // namespace limn
