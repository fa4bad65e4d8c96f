// Input past one of these limits is refused with an Error.
#pragma once

#include <cstdint>

namespace limn::limits {

inline constexpr int kCanvasSide = 16'384;              ///< Pixels, also of the output.
inline constexpr std::int64_t kObjects = 1'000'000;     ///< After `repeat` and aliases, groups included.
inline constexpr std::int64_t kElements = 200'000'000;  ///< Points, triangles and line segments of all objects.
inline constexpr int kNesting = 100;                    ///< Groups within groups.
inline constexpr std::int64_t kValues = 50'000'000;     ///< Numbers and words in a scene file, after aliases.
inline constexpr std::int64_t kFileBytes = 4'000'000'000;
inline constexpr int kFrames = 10'000'000;
inline constexpr double kMagnitude = 1e15;  ///< Of any number.

}  // namespace limn::limits
