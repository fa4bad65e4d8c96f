// Scene's own members are plain values, so they are checked when they are used. Each of these throws Error.
#pragma once

#include "limn/scene.hpp"

namespace limn {

void check(const Size& size);
void check(const Canvas& canvas);
void check(const Camera& camera);
void check(const Animation& animation);

/// Both throw past the limit.
void check_object_count(std::int64_t objects);
void check_nesting(int depth);

}  // namespace limn
