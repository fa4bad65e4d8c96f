#include "read/keyframes.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/words.hpp"

namespace limn {
namespace {

enum class Loop { none, again, mirror };

Ease ease_in(const Value& value) {
  return value.blamed([&] {
    return choose<Ease>("ease", value.text(),
                        {{"linear", Ease::linear},
                         {"in", Ease::in},
                         {"out", Ease::out},
                         {"in_out", Ease::in_out},
                         {"overshoot", Ease::overshoot},
                         {"bounce", Ease::bounce},
                         {"step", Ease::step}});
  });
}

Loop loop_in(const Value& value) {
  return value.blamed([&] {
    return choose<Loop>("loop", value.text(), {{"false", Loop::none}, {"true", Loop::again}, {"mirror", Loop::mirror}});
  });
}

// A bare value, or one with an ease of its own.
Keyframe<Value> keyframe_in(const Value& value, double time, Ease ease) {
  if (!value.is_map()) return {time, value, ease};
  const Fields fields(value);
  fields.allow(std::to_array<std::string_view>({"to", "ease"}), "a keyframe");
  const auto own = fields.find("ease");
  return {time, fields.require("to", "a keyframe").named(value.key()), own ? ease_in(*own) : ease};
}

}  // namespace

bool has_keyframes(const Node& node) {
  if (node.kind != Node::Kind::map) return false;
  for (std::size_t i = 0; i < node.items.size(); i += 2) {
    if (plain_number(node.items[i]->text)) return true;
  }
  return false;
}

Timeline timeline_in(const Value& map) {
  const Fields fields(map);
  const auto given = [&](std::string_view key, const auto& read, auto plain) {
    const auto value = fields.find(key);
    return value ? std::invoke(read, *value) : plain;
  };
  const Ease ease = given("ease", ease_in, Ease::linear);
  const Loop loop = given("loop", loop_in, Loop::none);
  const double delay = given("delay", &Value::number, 0.0);

  Timeline timeline{};
  constexpr auto kOptions = std::to_array<std::string_view>({"ease", "loop", "delay"});
  for (const Value& value : fields.values()) {
    if (const auto time = plain_number(value.key())) {
      timeline.keys.push_back(keyframe_in(value.named(map.key()), *time, ease));
    } else if (!std::ranges::contains(kOptions, value.key())) {
      value.fail(fmt::format("among keyframes, {} is not a time in seconds; {}", in_quotes(value.key()),
                             suggestion(value.key(), kOptions)));
    }
  }
  const auto [first, last] = std::ranges::minmax(timeline.keys, {}, &Keyframe<Value>::time);
  const double period = (last.time - first.time) * (loop == Loop::mirror ? 2 : 1);
  // A loop has always been going, so a delay only shifts it.
  const double end = loop == Loop::none ? last.time + delay : period;
  timeline.now = map.variables().time_for_keyframes(end) - delay;
  if (loop == Loop::none || period == 0) return timeline;
  const double since = timeline.now - first.time;
  const double phase = since - period * std::floor(since / period);
  timeline.now = first.time + (loop == Loop::mirror ? std::min(phase, period - phase) : phase);
  return timeline;
}

}  // namespace limn
