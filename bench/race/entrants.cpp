#include "entrants.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>
#include <map>
#include <random>

#include "geometry/geometry.hpp"

namespace limn::bench {
namespace {

constexpr double kRadius = 450;

std::vector<Vec3> in_ball(std::size_t count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(-kRadius, kRadius);
  std::vector<Vec3> points;
  while (points.size() < count) {
    const Vec3 point{place(random), place(random), place(random)};
    if (glm::length(point) < kRadius) points.push_back(point);
  }
  return points;
}

std::vector<std::vector<Vec3>> curves() {
  const std::vector<Vec3> controls = in_ball(800);
  std::vector<std::vector<Vec3>> all(200);
  for (const Vec3* p = controls.data(); auto& points : all) {
    for (int i = 0; i < 50; ++i) {
      const double t = i / 49.0;
      const double s = 1 - t;
      points.push_back(p[0] * (s * s * s) + p[1] * (3 * s * s * t) + p[2] * (3 * s * t * t) + p[3] * (t * t * t));
    }
    p += 4;
  }
  return all;
}

std::string obj_of(std::span<const Vec3> points) {
  std::string obj;
  for (const Vec3& point : points) obj += fmt::format("v {:.5f} {:.5f} {:.5f}\n", point.x, point.y, point.z);
  return obj;
}

std::string stroked_curves() {
  const std::array colors{"#e63333", "#f2991a", "#33a64d", "#2673d9", "#8c4dbf", "#333340"};
  std::string objects;
  for (std::size_t i = 0; const auto& points : curves()) {
    objects += fmt::format("{{type: path, stroke: {{color: '{}', width: 12, solid: true}}, points: [", colors[i++ % 6]);
    for (const Vec3& point : points) objects += fmt::format("[{:.5f}, {:.5f}, {:.5f}], ", point.x, point.y, point.z);
    objects += "]}, ";
  }
  return objects;
}

}  // namespace

std::string fitted_obj(const Mesh& mesh) {
  const Vec3 center = (mesh.bounds().low + mesh.bounds().high) / 2.0;
  double radius = 0;
  for (const Vec3& point : mesh.points()) radius = std::max(radius, glm::distance(point, center));
  std::vector<Vec3> points;
  for (const Vec3& point : mesh.points()) points.push_back((point - center) * (kRadius / radius));
  std::string obj = obj_of(points);
  for (const auto& [a, b, c] : mesh.geometry().triangles) obj += fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
  return obj;
}

std::string cloud_obj() { return obj_of(in_ball(10'000)); }

std::string curves_obj() {
  std::string obj;
  for (int number = 0; const auto& points : curves()) {
    obj += obj_of(points) + "l";
    for (std::size_t i = 0; i < points.size(); ++i) obj += fmt::format(" {}", ++number);
    obj += '\n';
  }
  return obj;
}

std::string scene_for(const std::string& job) {
  const std::map<std::string, std::string> styles{
      {"shaded", "fill: white"},
      {"xray", "fill: none, edges: all, stroke: {color: black, width: 1.5}"},
      {"dots", "dots: {color: '#1f78b5', diameter: 24}, opacity: 0.6"},
      {"outline", "fill: none, occlude: true, stroke: black, edges: [silhouette, boundary, crease]"},
      {"wire", "fill: none, occlude: true, stroke: black, edges: all"},
  };
  return fmt::format(
      "canvas: {{width: 1920, height: 1080}}\n"
      "camera: {{focal_length: 1500, yaw: 25, pitch: 20}}\n"
      "animation: {{fps: 30, duration: 60}}\n"
      "objects: [{{type: group, spin: [0, 90, 0], objects: [{}]}}]\n",
      job == "strokes" ? stroked_curves()
                       : fmt::format("{{type: model, file: model.obj, up: -y, {}}}", styles.at(job)));
}

}  // namespace limn::bench
