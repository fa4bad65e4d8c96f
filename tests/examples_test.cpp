#include <algorithm>

#include "support/folder.hpp"
#include "support/pictures.hpp"
#include "support/viewers.hpp"

namespace limn::test {
namespace {

std::vector<std::string> example_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(kSourceDir / "examples")) {
    if (entry.path().extension() == ".yaml") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

class Example : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Gallery, Example, testing::ValuesIn(example_names()),
                         [](const auto& given) { return given.param; });

TEST_P(Example, IsOnePictureAsPngSvgAndPdf) {
  const Scene scene = load_scene(kSourceDir / "examples" / (GetParam() + ".yaml"));
  const Image raster = rendered(scene, 2);
  Scene empty{.canvas = scene.canvas};
  EXPECT_GT(count_differing(raster, rendered(empty, 2), 30), 5000);
  for (const Viewer viewer : {Viewer::librsvg, Viewer::poppler, Viewer::chromium}) {
    EXPECT_LE(count_unlike(viewed(scene, viewer, 2), raster, 48), 100) << "viewer " << static_cast<int>(viewer);
  }
}

}  // namespace
}  // namespace limn::test
