#include "viewers.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <sstream>

namespace limn::test {
namespace {

Size zoomed(const Scene& scene, double zoom) {
  return {static_cast<int>(scene.canvas.width * zoom), static_cast<int>(scene.canvas.height * zoom)};
}

// The top left of the a.png that a command writes.
Image picture_from(const Folder& folder, Size size, const std::string& command) {
  if (const Outcome outcome = folder.run(command); outcome.status != 0) throw std::runtime_error(outcome.err);
  const Image image = folder.picture("a.png");
  Image part{size.width, size.height};
  for (int i = 0; i < size.width * size.height; ++i) part.pixels.push_back(image.at(i % size.width, i / size.width));
  return part;
}

}  // namespace

Image in_chromium(const Folder& folder, Size size) {
  return picture_from(
      folder, size,
      fmt::format("chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
                  "--disable-sync --disable-component-update --hide-scrollbars --allow-file-access-from-files "
                  "--user-data-dir=profile {} --window-size={},{} --screenshot=a.png a.html",
                  geteuid() == 0 ? "--no-sandbox" : "", size.width + 200, size.height + 200));
}

Image viewed(const Scene& scene, Viewer viewer, double zoom) {
  const Folder folder;
  const Size size = zoomed(scene, zoom);
  save(scene, folder / (viewer == Viewer::poppler ? "a.pdf" : "a.svg"));
  if (viewer == Viewer::librsvg)
    return picture_from(folder, size,
                        fmt::format("rsvg-convert --unlimited -w {} -h {} -o a.png a.svg", size.width, size.height));
  if (viewer == Viewer::poppler)
    return picture_from(
        folder, size,
        fmt::format("pdftocairo -png -singlefile -scale-to-x {} -scale-to-y {} a.pdf a", size.width, size.height));
  folder.write("a.html",
               fmt::format("<body style='margin:0'><img src='a.svg' width={} height={}>", size.width, size.height));
  return in_chromium(folder, size);
}

Image rendered(const Scene& scene, double zoom) { return render(scene, {.size = zoomed(scene, zoom)}); }

std::string svg_of(const Scene& scene) {
  std::ostringstream out;
  save(scene, out, {.format = Format::svg});
  return out.str();
}

}  // namespace limn::test
