// Hidden lines by sampling: one Embree ray for each half pixel of edge.
//
// usage: peer_embree outline|wire MODEL.obj OUT.svg
#include <embree3/rtcore.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>

#include "course.hpp"

namespace peer {
namespace {

constexpr double kStep = 0.5;
constexpr std::size_t kBatch = 256;

// A visible piece of an edge. An end that is a point of the model has its number, and a cut end has -1.
struct Piece {
  std::array<glm::dvec2, 2> at;
  std::array<int, 2> point;
};

// Every edge once, or only silhouettes, creases of over 30 degrees and edges without two faces.
std::vector<Ends> edges_of(const Model& model, bool all) {
  struct Use {
    std::uint32_t high;
    std::uint32_t face;
    bool rising;
  };
  std::vector<std::uint32_t> starts(model.points.size() + 1);
  for (const Face& face : model.faces) {
    for (int i = 0; i < 3; ++i) ++starts[std::min(face[i], face[(i + 1) % 3])];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Use> uses(starts.back());
  std::vector<glm::dvec3> normals(all ? 0 : model.faces.size());
  std::vector<char> front(normals.size());
  for (std::uint32_t number = 0; const Face& face : model.faces) {
    for (int i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(face[i], face[(i + 1) % 3]);
      uses[--starts[low]] = {high, number, face[i] == low};
    }
    if (!all) {
      normals[number] = model.normal(face);
      front[number] = static_cast<char>(glm::dot(normals[number], kEye - model.points[face[0]]) > 0);
    }
    ++number;
  }
  const auto is_drawn = [&](const Use& a, const Use& b) {
    const bool opposed = a.rising == b.rising;
    return (front[a.face] != front[b.face]) != opposed ||
           glm::dot(normals[a.face], normals[b.face]) * (opposed ? -1 : 1) < std::cos(glm::radians(30.0));
  };
  std::vector<Ends> edges;
  for (std::uint32_t low = 0; low < model.points.size(); ++low) {
    const std::span around(uses.data() + starts[low], uses.data() + starts[low + 1]);
    std::ranges::sort(around, {}, &Use::high);
    for (std::size_t i = 0, end = 0; i < around.size(); i = end) {
      while (end < around.size() && around[end].high == around[i].high) ++end;
      if (all || end - i != 2 || is_drawn(around[i], around[i + 1])) edges.push_back({low, around[i].high});
    }
  }
  return edges;
}

// The quick Morton build: the better trees cost more than they save.
RTCScene scene_of(const Model& model) {
  RTCDevice device = rtcNewDevice(nullptr);
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  std::ranges::copy(model.points,
                    static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0,
                                                                    RTC_FORMAT_FLOAT3, 12, model.points.size())));
  std::ranges::copy(model.faces, static_cast<Face*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0,
                                                                            RTC_FORMAT_UINT3, 12, model.faces.size())));
  RTCScene scene = rtcNewScene(device);
  rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcCommitScene(scene);
  return scene;
}

// It starts a little way off, so that an edge's own faces do not hide it.
RTCRay ray_to_eye(const glm::dvec3& point) {
  const glm::vec3 from(point);
  const glm::vec3 way(glm::normalize(kEye - point));
  return {from.x, from.y, from.z, 0.02F, way.x, way.y, way.z, 0, kFocalLength, ~0U, 0, 0};
}

// Cuts each edge into equal cells, tests each cell's centre, and merges runs of visible ones.
std::vector<Piece> trace(RTCScene scene, const Model& model, std::span<const Ends> edges) {
  thread_local std::vector<RTCRay> rays;
  rays.clear();
  std::array<int, kBatch> cells{};
  const auto along = [&](const Ends& edge, double share) {
    return model.points[edge[0]] + (model.points[edge[1]] - model.points[edge[0]]) * share;
  };
  for (std::size_t e = 0; e < edges.size(); ++e) {
    const double length = glm::distance(pixel_of(model.points[edges[e][0]]), pixel_of(model.points[edges[e][1]]));
    cells[e] = 1 + static_cast<int>(length / kStep);
    for (int i = 0; i < cells[e]; ++i) rays.push_back(ray_to_eye(along(edges[e], (i + 0.5) / cells[e])));
  }
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  rtcOccluded1M(scene, &context, rays.data(), rays.size(), sizeof(RTCRay));

  std::vector<Piece> pieces;
  const RTCRay* ray = rays.data();
  for (std::size_t e = 0; e < edges.size(); ray += cells[e++]) {
    const auto at = [&](double cell) { return pixel_of(along(edges[e], cell / cells[e])); };
    for (int from = 0, to = 0; from < cells[e]; from = ++to) {
      while (to < cells[e] && ray[to].tfar >= 0) ++to;
      if (to == from) continue;
      pieces.push_back(
          {{at(from), at(to)},
           {from > 0 ? -1 : static_cast<int>(edges[e][0]), to < cells[e] ? -1 : static_cast<int>(edges[e][1])}});
    }
  }
  return pieces;
}

// Joins pieces greedily where they share a point, and writes a path for each chain.
std::string svg_of(const std::vector<Piece>& pieces, std::size_t points) {
  std::vector<int> heads(points, -1);
  std::vector<int> links(2 * pieces.size());
  for (int end = 0; end < std::ssize(links); ++end) {
    if (const int point = pieces[end / 2].point[end % 2]; point >= 0) links[end] = std::exchange(heads[point], end);
  }
  std::vector<char> used(pieces.size());
  std::vector<glm::dvec2> chain;
  const auto follow = [&](int end) {
    while (end >= 0) {
      used[end / 2] = 1;
      chain.push_back(pieces[end / 2].at[end % 2]);
      const int point = pieces[end / 2].point[end % 2];
      if (point < 0) break;
      while (heads[point] >= 0 && used[heads[point] / 2] != 0) heads[point] = links[heads[point]];
      end = heads[point] < 0 ? -1 : heads[point] ^ 1;
    }
  };
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='1920' height='1080' fill='none' stroke='black' "
      "stroke-linecap='round' stroke-linejoin='round'>\n";
  const auto put = [&](double value, char after) {
    std::array<char, 32> text;
    svg.append(text.data(),
               std::to_chars(text.begin(), text.end(), static_cast<float>(std::round(value * 100) / 100)).ptr);
    svg += after;
  };
  for (int i = 0; i < std::ssize(pieces); ++i) {
    if (used[i] != 0) continue;
    chain.clear();
    follow(2 * i);
    std::ranges::reverse(chain);
    follow(2 * i + 1);
    svg += "<path d='M";
    for (const glm::dvec2& point : chain) {
      put(point.x, ',');
      put(point.y, ' ');
    }
    svg.back() = '\'';
    svg += "/>\n";
  }
  return svg += "</svg>\n";
}

}  // namespace
}  // namespace peer

int main(int argc, char** argv) {
  using namespace peer;
  if (argc != 4) return 2;
  const Model model = load(argv[2], view_at(0));
  const std::vector<Ends> edges = edges_of(model, argv[1] == std::string_view("wire"));
  RTCScene scene = scene_of(model);
  std::vector<std::vector<Piece>> batches((edges.size() + kBatch - 1) / kBatch);
  tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t i) {
    batches[i] = trace(scene, model, std::span(edges).subspan(i * kBatch, std::min(kBatch, edges.size() - i * kBatch)));
  });
  std::vector<Piece> pieces;
  for (const auto& batch : batches) pieces.append_range(batch);
  std::ofstream(argv[3], std::ios::binary) << svg_of(pieces, model.points.size());
}
