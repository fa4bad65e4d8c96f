#include "rows.hpp"

namespace limn::bench {

void add_motion_rows() {}

}  // namespace limn::bench
