#include "read/controls.hpp"

#include "base/words.hpp"
#include "scene/check.hpp"

namespace limn {
namespace {

using In = const Value&;

void read_keys(Control& control, In value) {
  const std::vector<std::string_view> keys = value.is_list() ? value.list(&Value::text) : std::vector{value.text()};
  if (keys.empty() || keys.size() > 2) value.expected("one key, or [less, more]");
  control.more = lower_case(keys.back());
  if (keys.size() == 2) control.less = lower_case(keys.front());
}

void read_range(Control& control, In value) {
  if (value.node().items.size() != 2) value.expected("[low, high]");
  control.low = value.pair().x;
  control.high = value.pair().y;
}

}  // namespace

Control control_in(In value) {
  if (!value.is_map()) return {.value = value.number()};
  Control control = read_map<Control>(
      value, {{"value", [](Control& c, In v) { c.value = v.number(); }},
              {"pointer",
               [](Control& c, In v) { c.pointer = choose<Axis>("axis", v.text(), {{"x", Axis::x}, {"y", Axis::y}}); }},
              {"keys", read_keys},
              {"speed", [](Control& c, In v) { c.speed = v.number(); }},
              {"step", [](Control& c, In v) { c.step = v.number(); }},
              {"follow", [](Control& c, In v) { c.follow = v.number(); }},
              {"lag", [](Control& c, In v) { c.lag = v.number(); }},
              {"range", read_range}});
  if (!Fields(value).find("value")) control.value = std::min(std::max(0.0, control.low), control.high);
  check(control);
  return control;
}

}  // namespace limn
