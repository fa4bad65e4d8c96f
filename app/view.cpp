#include "subject.hpp"

namespace limn::app {

Command view_command() {
  return {"view", "Show a scene or a model in a window", "",
          [] { throw UsageError("'limn view' is not supported yet; use 'limn render INPUT -o picture.png'"); }};
}

}  // namespace limn::app
