#include "scene/walk.hpp"

#include "scene/check.hpp"

namespace limn {

const Object& Poses::add(const Object& object, const Moment& moment) {
  Object& posed = used_ < objects_.size() ? objects_[used_] = object : objects_.emplace_back(object);
  ++used_;
  object.change()(posed, moment);
  // A change can make a shape of any size, unseen by the census.
  const auto* form = std::get_if<std::shared_ptr<const Form>>(&posed.shape());
  const auto* mesh = std::get_if<Mesh>(&posed.shape());
  if (mesh != nullptr) elements_ += std::ssize(mesh->points()) + static_cast<std::int64_t>(mesh->triangle_count());
  if (form != nullptr && (*form)->is_flat()) elements_ += std::ssize((*form)->sketch().points);
  check_element_count(elements_);
  check_fill(posed);
  return posed;
}

Index numbers_in(const Object& object) {
  Index count = 1;
  if (const auto* members = std::get_if<Group>(&object.shape())) {
    for (const Object& member : members->objects) count += member.placement().repeat * numbers_in(member);
  }
  return count;
}

}  // namespace limn
