// What every peer draws: a plain OBJ file within 500 units of the origin, in perspective, at 1920x1080.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>
#include <string>
#include <vector>

namespace peer {

inline constexpr int kWidth = 1920;
inline constexpr int kHeight = 1080;
inline constexpr double kFocalLength = 1500;
inline constexpr glm::dvec3 kEye{0, 0, -kFocalLength};
inline constexpr glm::dvec3 kLight{-0.398, -0.597, -0.6965};

using Face = std::array<std::uint32_t, 3>;
using Ends = std::array<std::uint32_t, 2>;

struct Model {
  std::vector<glm::dvec3> points;
  std::vector<Face> faces;
  std::vector<std::vector<std::uint32_t>> lines;

  [[nodiscard]] glm::dvec3 normal(const Face& face) const {
    const glm::dvec3 across = glm::cross(points[face[1]] - points[face[0]], points[face[2]] - points[face[0]]);
    return across / std::max(glm::length(across), 1e-300);
  }
};

/// Frame k turns the model by 25 + 3k degrees about y, and then by 20 about x.
inline glm::dmat3 view_at(int frame) {
  const double yaw = glm::radians(25.0 + 3 * frame);
  const double pitch = glm::radians(20.0);
  return glm::dmat3(1, 0, 0, 0, std::cos(pitch), std::sin(pitch), 0, -std::sin(pitch), std::cos(pitch)) *
         glm::dmat3(std::cos(yaw), 0, -std::sin(yaw), 0, 1, 0, std::sin(yaw), 0, std::cos(yaw));
}

inline double scale_at(double z) { return kFocalLength / (kFocalLength + z); }

inline glm::dvec2 pixel_of(const glm::dvec3& point) {
  return glm::dvec2(kWidth, kHeight) / 2.0 + glm::dvec2(point) * scale_at(point.z);
}

/// Reads only `v x y z`, `f a b c` and `l a b ...`, which is all that the race writes.
inline Model load(const std::filesystem::path& file, const glm::dmat3& view = glm::dmat3(1)) {
  std::string text(file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto next = [&]<class Number>(Number value) {
    at = std::from_chars(at + 1, end, value).ptr;
    return value;
  };
  Model model;
  for (; at < end; ++at) {
    const char tag = *at++;
    if (tag == 'v') model.points.push_back(view * glm::dvec3{next(0.0), next(0.0), next(0.0)});
    if (tag == 'f') model.faces.push_back({next(0U) - 1, next(0U) - 1, next(0U) - 1});
    if (tag == 'l') model.lines.emplace_back();
    while (tag == 'l' && *at == ' ') model.lines.back().push_back(next(0U) - 1);
  }
  return model;
}

}  // namespace peer
