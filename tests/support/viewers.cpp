#include "viewers.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <sstream>

#include "folder.hpp"

namespace limn::test {
namespace {

Size zoomed(const Scene& scene, double zoom) {
  return {static_cast<int>(scene.canvas.width * zoom), static_cast<int>(scene.canvas.height * zoom)};
}

Image cropped(const Image& image, Size size) {
  Image part{size.width, size.height};
  for (int i = 0; i < size.width * size.height; ++i) part.pixels.push_back(image.at(i % size.width, i / size.width));
  return part;
}

}  // namespace

Image viewed(const Scene& scene, Viewer viewer, double zoom) {
  const Folder folder;
  const auto [width, height] = zoomed(scene, zoom);
  save(scene, folder / (viewer == Viewer::poppler ? "a.pdf" : "a.svg"));
  std::string command = fmt::format("rsvg-convert --unlimited -w {} -h {} -o a.png a.svg", width, height);
  if (viewer == Viewer::poppler)
    command = fmt::format("pdftocairo -png -singlefile -scale-to-x {} -scale-to-y {} a.pdf a", width, height);
  if (viewer == Viewer::chromium) {
    folder.write("a.html", fmt::format("<body style='margin:0'><img src='a.svg' width={} height={}>", width, height));
    command = fmt::format(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-sync "
        "--disable-component-update --hide-scrollbars --user-data-dir=profile {} --window-size={},{} "
        "--screenshot=a.png a.html",
        geteuid() == 0 ? "--no-sandbox" : "", width + 200, height + 200);
  }
  if (const Outcome outcome = folder.run(command); outcome.status != 0) throw std::runtime_error(outcome.err);
  return cropped(folder.picture("a.png"), {width, height});
}

Image rendered(const Scene& scene, double zoom) { return render(scene, {.size = zoomed(scene, zoom)}); }

std::string svg_of(const Scene& scene) {
  std::ostringstream out;
  save(scene, out, {.format = Format::svg});
  return out.str();
}

}  // namespace limn::test
