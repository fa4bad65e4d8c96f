#pragma once

#include "read/value.hpp"

namespace limn {

/// Whether it is a map with a time for a key.
bool has_keyframes(const Node& node);

/// A map of keyframes, with its values yet to be read.
struct Timeline {
  std::vector<Keyframe<Value>> keys;
  double now;  ///< After its delay and its loops.
};
Timeline timeline_in(const Value& map);

/// The value that a map of keyframes has now.
template <class Read>
auto between_keyframes(const Value& map, const Read& read) {
  const Timeline timeline = timeline_in(map);
  std::vector<Keyframe<std::invoke_result_t<Read, Value>>> keys;
  keys.reserve(timeline.keys.size());
  for (const auto& [time, value, ease] : timeline.keys) keys.push_back({time, std::invoke(read, value), ease});
  return Keyframes(std::move(keys))(timeline.now);
}

}  // namespace limn
