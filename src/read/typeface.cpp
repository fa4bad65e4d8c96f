#include "read/typeface.hpp"

namespace limn {
namespace {

struct Sketch {
  [[nodiscard]] Vec3 at(float x, float y) const { return {to_ems * Vec2(x, y), 0}; }

  glm::dmat2 to_ems;
  Curve curve{};
};

Sketch& sketch_in(void* data) { return *static_cast<Sketch*>(data); }

void move_to(hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
  sketch_in(data).curve.move_to(sketch_in(data).at(x, y));
}

void line_to(hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
  sketch_in(data).curve.line_to(sketch_in(data).at(x, y));
}

// HarfBuzz turns quadratic curves into these.
void cubic_to(hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x1, float y1, float x2, float y2, float x, float y,
              void*) {
  Sketch& sketch = sketch_in(data);
  sketch.curve.bezier_to(sketch.at(x1, y1), sketch.at(x2, y2), sketch.at(x, y));
}

void close_path(hb_draw_funcs_t*, void* data, hb_draw_state_t*, void*) { sketch_in(data).curve.close(); }

}  // namespace

Typeface::Typeface(const HarfBuzz& hb, const Source& source) : hb_(hb), font_(nullptr, hb.hb_font_destroy) {
  const Owned<hb_blob_t> bytes(hb.hb_blob_create_from_file(source.file.c_str()), hb.hb_blob_destroy);
  const Owned<hb_face_t> face(hb.hb_face_create(bytes.get(), source.index & 0xffff), hb.hb_face_destroy);
  font_.reset(hb.hb_font_create(face.get()));
  if (const unsigned instance = source.index >> 16; instance > 0) {
    hb.hb_font_set_var_named_instance(font_.get(), instance - 1);
  }
  usable_ = hb.hb_face_get_glyph_count(face.get()) > 0;
  unit_ = 1.0 / hb.hb_face_get_upem(face.get());
  to_ems_ = glm::dmat2(unit_, 0, 0, -unit_) * source.slant;
}

bool Typeface::has(std::uint32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_.hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
}

double Typeface::cap_height() const {
  hb_position_t height = 0;
  hb_.hb_ot_metrics_get_position(font_.get(), HB_OT_METRICS_TAG_CAP_HEIGHT, &height);
  // Older fonts do not record it.
  if (hb_codepoint_t glyph = 0; height <= 0 && hb_.hb_font_get_nominal_glyph(font_.get(), 'H', &glyph) != 0) {
    hb_glyph_extents_t extents{};
    hb_.hb_font_get_glyph_extents(font_.get(), glyph, &extents);
    height = extents.y_bearing;
  }
  return height > 0 ? height * unit_ : 0.7;
}

double Typeface::line_spacing() const {
  hb_font_extents_t extents{};
  hb_.hb_font_get_h_extents(font_.get(), &extents);
  const int spacing = extents.ascender - extents.descender + extents.line_gap;
  return spacing > 0 ? spacing * unit_ : 1.2;
}

double Typeface::set(hb_buffer_t* text, double x, std::vector<Glyph>& glyphs) {
  hb_.hb_shape(font_.get(), text, nullptr, 0);
  unsigned count = 0;
  const hb_glyph_info_t* shaped = hb_.hb_buffer_get_glyph_infos(text, &count);
  const hb_glyph_position_t* places = hb_.hb_buffer_get_glyph_positions(text, nullptr);
  for (unsigned i = 0; i < count; ++i) {
    glyphs.push_back(
        {&outline(shaped[i].codepoint), Vec2(x, 0) + to_ems_ * Vec2(places[i].x_offset, places[i].y_offset)});
    x += places[i].x_advance * to_ems_[0].x;
  }
  return x;
}

const Curve& Typeface::outline(hb_codepoint_t glyph) {
  if (const auto found = outlines_.find(glyph); found != outlines_.end()) return found->second;
  const Owned<hb_draw_funcs_t> steps(hb_.hb_draw_funcs_create(), hb_.hb_draw_funcs_destroy);
  hb_.hb_draw_funcs_set_move_to_func(steps.get(), move_to, nullptr, nullptr);
  hb_.hb_draw_funcs_set_line_to_func(steps.get(), line_to, nullptr, nullptr);
  hb_.hb_draw_funcs_set_cubic_to_func(steps.get(), cubic_to, nullptr, nullptr);
  hb_.hb_draw_funcs_set_close_path_func(steps.get(), close_path, nullptr, nullptr);
  Sketch sketch{to_ems_};
  hb_.hb_font_get_glyph_shape(font_.get(), glyph, steps.get(), &sketch);
  return outlines_[glyph] = std::move(sketch.curve);
}

}  // namespace limn
