#pragma once

#include <limn/limn.hpp>
#include <stdexcept>

namespace limn::app {

/// Options that are each fine but do not go together.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Input {
  std::filesystem::path file;
  std::optional<Up> up;
};

struct RenderRequest {
  Input input;
  std::filesystem::path output;
  SaveOptions options;
  std::optional<Look> look;
  std::optional<View> view;
  bool flush_lines = true;
  std::optional<double> fps;
  std::optional<int> threads;
};

void render(const RenderRequest& request);
void info(const Input& input);

}  // namespace limn::app
