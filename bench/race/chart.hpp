#pragma once

#include <limn/limn.hpp>
#include <string>

namespace limn::bench {

struct Bar {
  std::string label;
  double times_faster;
  bool is_vector;
};

/// A bar for each race, and a dashed line where limn and the peer are level.
Scene chart_of(const std::vector<Bar>& bars);

}  // namespace limn::bench
