#include "scene/census.hpp"

#include "base/overloaded.hpp"
#include "base/parallel.hpp"
#include "geometry/form.hpp"
#include "scene/check.hpp"
#include "scene/motion.hpp"

namespace limn {
namespace {

void count(const Object& object, std::int64_t copies, int depth, Stock& total);

template <class Objects>
void count_all(const Objects& objects, std::int64_t copies, int depth, Stock& total) {
  // Only one share for each thread, so that a scene that is far past the limits is soon refused.
  constexpr std::size_t kLeastShare = 1024;
  if (objects.size() < 2 * kLeastShare) {
    for (const Object& object : objects) count(object, copies, depth, total);
    return;
  }
  const std::size_t size = std::max(kLeastShare, chunk_count(objects.size(), worker_count()));
  std::vector<Stock> shares(chunk_count(objects.size(), size));
  parallel_chunks(objects.size(), size, [&](std::size_t share, std::size_t begin, std::size_t end) {
    Stock own;
    for (std::size_t i = begin; i < end; ++i) count(objects[i], copies, depth, own);
    shares[share] = own;
  });
  for (const Stock& share : shares) total += share;
}

void count(const Object& object, std::int64_t copies, int depth, Stock& total) {
  check_nesting(depth);
  copies *= object.placement().repeat;
  total += {{.objects = copies, .moves = moves(object.placement()) || object.change().moves()},
            static_cast<bool>(object.change())};
  const auto add = [&](const Geometry& geometry, std::size_t triangles) {
    total += {{.points = copies * std::ssize(geometry.points),
               .triangles = copies * static_cast<std::int64_t>(triangles),
               .segments = copies * std::ssize(geometry.segments)}};
  };
  std::visit(Overloaded{
                 [&](const Group& group) { count_all(group.objects, copies, depth + 1, total); },
                 [&](const Disc&) {},
                 [&](const std::shared_ptr<const Form>& form) {
                   const Geometry& sketch = form->sketch();
                   add(sketch, form->kind() == Form::Kind::flat ? std::max<std::size_t>(sketch.points.size(), 2) - 2
                                                                : sketch.triangles.size());
                 },
                 [&](const Mesh& mesh) { add(mesh.geometry(), mesh.triangle_count()); },
             },
             object.shape());
  check_fill(object);
}

}  // namespace

Stock& Stock::operator+=(const Stock& more) {
  check_object_count(objects += more.objects);
  points += more.points;
  triangles += more.triangles;
  segments += more.segments;
  check_element_count(points + triangles + segments);
  moves |= more.moves;
  changes |= more.changes;
  return *this;
}

Stock stock_of(const std::deque<Object>& objects) {
  Stock total;
  count_all(objects, 1, 0, total);
  return total;
}

Census census(const Scene& scene) {
  Stock total{{.moves = scene.camera.spin != 0 || scene.animate.moves()}};
  for (const auto* objects : {&scene.behind, &scene.objects, &scene.in_front}) total += stock_of(*objects);
  return static_cast<const Census&>(total);
}

}  // namespace limn
