// gl2ps on OSMesa writes shaded faces as SVG, sorted whole by depth. That is its fastest way, and gets overlap wrong.
//
// usage: peer_gl2ps shaded MODEL.obj OUT.svg
#include <GL/osmesa.h>
#include <gl2ps.h>

#include <cstdio>
#include <memory>

#include "course.hpp"

int main(int argc, char** argv) {
  using namespace peer;
  if (argc != 4) return 2;
  const Model model = load(argv[2], view_at(0));
  std::vector<std::uint32_t> pixels(std::size_t{kWidth} * kHeight);
  if (!OSMesaMakeCurrent(OSMesaCreateContext(OSMESA_RGBA, nullptr), pixels.data(), GL_UNSIGNED_BYTE, kWidth, kHeight))
    return 1;
  constexpr double kNear = 900;
  constexpr double kFar = 2100;
  constexpr double kHalf = kNear / kFocalLength / 2;
  glMatrixMode(GL_PROJECTION);
  glFrustum(-kWidth * kHalf, kWidth * kHalf, -kHeight * kHalf, kHeight * kHalf, kNear, kFar);
  glShadeModel(GL_FLAT);

  const std::unique_ptr<FILE, int (*)(FILE*)> out(std::fopen(argv[3], "wb"), std::fclose);
  if (!out) return 1;
  std::array<GLint, 4> viewport{0, 0, kWidth, kHeight};
  const auto room = static_cast<GLint>(32 * model.faces.size() + 1024);
  gl2psBeginPage("model", "gl2ps", viewport.data(), GL2PS_SVG, GL2PS_SIMPLE_SORT, GL2PS_SILENT, GL_RGBA, 0, nullptr, 0,
                 0, 0, room, out.get(), argv[3]);
  glBegin(GL_TRIANGLES);
  for (const Face& face : model.faces) {
    const double grey = 0.25 + 0.75 * std::abs(glm::dot(model.normal(face), kLight));
    glColor3d(grey, grey, grey);
    for (const std::uint32_t corner : face) {
      const glm::dvec3 point = model.points[corner] - kEye;
      glVertex3d(point.x, -point.y, -point.z);
    }
  }
  glEnd();
  return gl2psEndPage() == GL2PS_SUCCESS ? 0 : 1;
}
