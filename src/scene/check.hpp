// Scene's own members are plain values, so they are checked when they are used. Each of these throws Error.
#pragma once

#include "limn/scene.hpp"

namespace limn {

inline constexpr int kMostBands = 16;

void check(const Size& size);
void check(const Canvas& canvas);
void check(const Camera& camera);
void check(const Animation& animation);
void check(const Light& light);
void check(const Fog& fog);
void check(const Control& control);

/// Refuses a gradient on a solid.
void check_fill(const Object& object);

/// Points, triangles and segments.
void check_element_count(std::int64_t elements);

/// Both throw past the limit.
void check_object_count(std::int64_t objects);
void check_nesting(int depth);

}  // namespace limn
