// Mesa's llvmpipe, which uses every core, with the anti-aliasing that is fastest for each job: 2x2 supersampling for
// faces, and coverage from the shader for lines.
//
// usage: peer_mesa shaded|xray|strokes MODEL.obj FRAMES
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <bit>
#include <cstdlib>
#include <string_view>
#include <unordered_set>

#include "frames.hpp"

namespace peer {
namespace {

struct Shaders {
  const char* varyings;
  const char* vertex;
  const char* fragment;
};

constexpr const char* kPreamble = R"(#version 330 core
  const float F = 1500.;
  const vec2 centre = vec2(960, 540);
  uniform mat3 view;
  uniform vec3 light;
  vec2 pixel(vec3 v) { return centre + v.xy * (F / (F + v.z)); }
  float coverage(float inside) { return clamp(inside + .5, 0., 1.); }
)";

constexpr Shaders kShaded{"flat VARYING float grey;", R"(
  vec3 v = view * a0;
  gl_Position = vec4(v.xy / centre, v.z / 1024., 1. + v.z / F);
  grey = .25 + .75 * abs(dot(a1, light));)",
                          "colour = vec4(grey, grey, grey, 1);"};

constexpr Shaders kXray{"noperspective VARYING vec2 on_line;",
                        "on_line = pixel(view * a0); gl_Position = vec4(on_line / centre - 1., 0, 1);", R"(
  vec2 dx = dFdx(on_line), dy = dFdy(on_line), t = normalize(dot(dx, dx) > dot(dy, dy) ? dx : dy);
  colour = vec4(0, 0, 0, coverage(.75 - abs(dot(gl_FragCoord.xy - on_line, vec2(-t.y, t.x)))));)"};

// A capsule for each piece of a line.
constexpr Shaders kStrokes{
    "noperspective VARYING vec2 uv; flat VARYING vec4 piece;", R"(
  vec2 a = pixel(view * a0), b = pixel(view * a1), t = normalize(b - a + 1e-6);
  piece = vec4(a2, distance(a, b) / 2.);
  uv = vec2(piece.w + 6.5, 6.5) * vec2((gl_VertexID & 2) - 1, (gl_VertexID & 1) * 2 - 1);
  gl_Position = vec4(((a + b) / 2. + t * uv.x + vec2(-t.y, t.x) * uv.y) / centre - 1., 0, 1);)",
    "colour = vec4(piece.rgb, coverage(6. - length(vec2(max(abs(uv.x) - piece.w, 0.), uv.y))));"};

constexpr std::array<glm::vec3, 6> kPalette{
    {{0.9, 0.2, 0.2}, {0.95, 0.6, 0.1}, {0.2, 0.65, 0.3}, {0.15, 0.45, 0.85}, {0.55, 0.3, 0.75}, {0.2, 0.2, 0.25}}};

GLuint use_program(const Shaders& shaders) {
  const GLuint program = glCreateProgram();
  const auto attach = [&](GLenum stage, const char* interface, const char* body) {
    const std::array text{kPreamble, interface, shaders.varyings, "void main() {", body, "}"};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, text.size(), text.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  };
  attach(GL_VERTEX_SHADER, "#define VARYING out\nin vec3 a0, a1, a2;", shaders.vertex);
  attach(GL_FRAGMENT_SHADER, "#define VARYING in\nout vec4 colour;", shaders.fragment);
  for (GLuint i = 0; const char* name : {"a0", "a1", "a2"}) glBindAttribLocation(program, i++, name);
  glLinkProgram(program);
  glUseProgram(program);
  return program;
}

GLuint bind_framebuffer(int scale, bool has_depth) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  const auto attach = [&](GLenum format, GLenum point) {
    GLuint buffer = 0;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, kWidth * scale, kHeight * scale);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer);
  };
  attach(GL_RGBA8, GL_COLOR_ATTACHMENT0);
  if (has_depth) attach(GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
  return framebuffer;
}

// OpenGL takes an offset into a buffer as a pointer.
const void* offset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }

template <std::size_t Attributes>
void set_vertices(const std::vector<std::array<glm::vec3, Attributes>>& vertices) {
  glBufferData(GL_ARRAY_BUFFER, vertices.size() * sizeof(vertices[0]), vertices.data(), GL_STATIC_DRAW);
  for (std::size_t i = 0; i < Attributes; ++i) {
    glEnableVertexAttribArray(i);
    glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(vertices[0]), offset(i * sizeof(glm::vec3)));
  }
}

template <std::size_t Attributes>
std::vector<std::array<glm::vec3, Attributes>> vertices_of(const Model& model) {
  std::vector<std::array<glm::vec3, Attributes>> vertices(model.points.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i][0] = model.points[i];
  return vertices;
}

// Morton order helps the vertex cache.
void sort_faces(Model& model) {
  std::vector<std::pair<std::uint32_t, Face>> keyed;
  for (const Face& face : model.faces) {
    const glm::ivec3 cell(model.points[face[0]] + 512.0);
    std::uint32_t key = 0;
    for (int bit = 9; bit >= 0; --bit) {
      for (int axis = 0; axis < 3; ++axis) key = key << 1 | (cell[axis] >> bit & 1);
    }
    keyed.emplace_back(key, face);
  }
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, model.faces.begin(), [](const auto& pair) { return pair.second; });
}

class Mesa {
 public:
  Mesa(std::string_view job, Model model) : model_(std::move(model)), scale_(job == "shaded" ? 2 : 1) {
    sort_faces(model_);
    target_ = bind_framebuffer(scale_, scale_ > 1);
    resolved_ = scale_ > 1 ? bind_framebuffer(1, false) : target_;
    glViewport(0, 0, kWidth * scale_, kHeight * scale_);
    glClearColor(1, 1, 1, 1);
    glDisable(GL_DITHER);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(scale_ > 1 ? GL_DEPTH_TEST : GL_BLEND);

    // The costly resolve is confined to the square that the model can reach.
    double square = 0;
    for (const glm::dvec3& point : model_.points) square = std::max(square, glm::dot(point, point));
    const auto reach = static_cast<int>(kFocalLength * std::sqrt(square / (kFocalLength * kFocalLength - square)) + 24);
    glScissor(kWidth / 2 - reach, kHeight / 2 - reach, 2 * reach, 2 * reach);

    std::array<GLuint, 3> names{};
    glGenVertexArrays(1, names.data());
    glBindVertexArray(names[0]);
    glGenBuffers(2, &names[1]);
    glBindBuffer(GL_ARRAY_BUFFER, names[1]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[2]);
    if (job == "shaded") set_up_faces();
    if (job == "xray") set_up_edges();
    if (job == "strokes") set_up_strokes();
  }

  void operator()(const glm::dmat3& view, Pixels& pixels) {
    glBindFramebuffer(GL_FRAMEBUFFER, target_);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!pieces_.empty()) sort_pieces(view);
    const glm::mat3 matrix(view);
    const glm::vec3 light(kLight * view);
    glUniformMatrix3fv(glGetUniformLocation(program_, "view"), 1, GL_FALSE, &matrix[0].x);
    glUniform3fv(glGetUniformLocation(program_, "light"), 1, &light.x);
    // Flushing in chunks lets the raster threads work while this one transforms and bins.
    const std::size_t chunk = std::max<std::size_t>(index_count_ / 48 + 1, 4000) * 6;
    for (std::size_t first = 0; first < index_count_; first += chunk) {
      if (first > 0) glFlush();
      glDrawElements(mode_, std::min(chunk, index_count_ - first), GL_UNSIGNED_INT, offset(first * 4));
    }
    if (target_ != resolved_) {
      glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
      glClear(GL_COLOR_BUFFER_BIT);
      glEnable(GL_SCISSOR_TEST);
      glBlitFramebuffer(0, 0, kWidth * scale_, kHeight * scale_, 0, 0, kWidth, kHeight, GL_COLOR_BUFFER_BIT, GL_LINEAR);
      glDisable(GL_SCISSOR_TEST);
      glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved_);
    }
    glReadPixels(0, 0, kWidth, kHeight, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  }

 private:
  template <class Element>
  void set_indices(const std::vector<Element>& elements) {
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, elements.size() * sizeof(Element), elements.data(), GL_DYNAMIC_DRAW);
    index_count_ = elements.size() * sizeof(Element) / 4;
  }

  // Vertices stay shared. Each face owns its last one, which carries its normal.
  void set_up_faces() {
    std::vector<std::array<glm::vec3, 2>> vertices = vertices_of<2>(model_);
    std::vector<bool> owned(vertices.size());
    for (Face& face : model_.faces) {
      const glm::vec3 normal = model_.normal(face);
      for (int turn = 0; turn < 2 && owned[face[2]]; ++turn) std::ranges::rotate(face, face.begin() + 1);
      if (owned[face[2]]) {
        vertices.push_back(vertices[face[2]]);
        face[2] = vertices.size() - 1;
      } else {
        owned[face[2]] = true;
      }
      vertices[face[2]][1] = normal;
    }
    set_vertices(vertices);
    set_indices(model_.faces);
    program_ = use_program(kShaded);
  }

  void set_up_edges() {
    std::vector<Ends> edges;
    std::unordered_set<std::uint64_t> seen;
    for (const Face& face : model_.faces) {
      for (int i = 0; i < 3; ++i) {
        const auto [low, high] = std::minmax(face[i], face[(i + 1) % 3]);
        if (seen.insert(std::uint64_t{low} << 32 | high).second) edges.push_back({low, high});
      }
    }
    set_vertices(vertices_of<1>(model_));
    set_indices(edges);
    glLineWidth(3);
    mode_ = GL_LINES;
    program_ = use_program(kXray);
  }

  void set_up_strokes() {
    std::vector<std::array<glm::vec3, 3>> vertices;
    for (std::size_t color = 0; const auto& line : model_.lines) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        pieces_.push_back((model_.points[line[i - 1]] + model_.points[line[i]]) / 2.0);
        vertices.insert(vertices.end(), 4, {model_.points[line[i - 1]], model_.points[line[i]], kPalette[color]});
      }
      color = (color + 1) % kPalette.size();
    }
    set_vertices(vertices);
    program_ = use_program(kStrokes);
  }

  void sort_pieces(const glm::dmat3& view) {
    std::vector<std::array<std::uint32_t, 6>> quads;
    quads.reserve(pieces_.size());
    for (const std::uint32_t piece : sort_(pieces_.size(), [&](std::size_t i) { return (view * pieces_[i]).z; }))
      quads.push_back({4 * piece, 4 * piece + 1, 4 * piece + 2, 4 * piece + 2, 4 * piece + 1, 4 * piece + 3});
    set_indices(quads);
  }

  Model model_;
  int scale_;
  std::vector<glm::dvec3> pieces_;  // The middle of each.
  DepthSort sort_;
  GLuint target_ = 0;
  GLuint resolved_ = 0;
  GLuint program_ = 0;
  GLenum mode_ = GL_TRIANGLES;
  std::size_t index_count_ = 0;
};

}  // namespace
}  // namespace peer

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const std::array wanted{
      OSMESA_PROFILE, OSMESA_CORE_PROFILE, OSMESA_CONTEXT_MAJOR_VERSION, 3, OSMESA_CONTEXT_MINOR_VERSION, 3, 0};
  std::uint32_t window = 0;
  if (!OSMesaMakeCurrent(OSMesaCreateContextAttribs(wanted.data(), nullptr), &window, GL_UNSIGNED_BYTE, 1, 1)) return 1;
  peer::Mesa mesa(argv[1], peer::load(argv[2]));
  peer::time_frames(std::atoi(argv[3]), mesa);
  return glGetError() == GL_NO_ERROR ? 0 : 1;
}
