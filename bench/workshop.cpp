#include "rows.hpp"

namespace limn::bench {

void add_workshop_rows() {}

}  // namespace limn::bench
