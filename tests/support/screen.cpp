#include "screen.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "pictures.hpp"

namespace limn::test {

using namespace std::chrono_literals;

Background::Background(const Folder& folder, const std::string& command) {
  std::string shell = "sh";
  std::string flag = "-c";
  std::string script =
      fmt::format("cd '{}' && PATH='{}':$PATH && exec {}", (folder / "").string(), kBinaryDir.string(), command);
  const std::array<char*, 4> arguments{shell.data(), flag.data(), script.data(), nullptr};
  if (posix_spawnp(&id_, "sh", nullptr, nullptr, arguments.data(), environ) != 0)
    throw std::runtime_error("cannot run sh");
}

Background::~Background() {
  if (status()) return;
  kill(id_, SIGTERM);
  if (!eventually([&] { return status().has_value(); })) kill(id_, SIGKILL);
}

std::optional<int> Background::status() {
  if (int raw = 0; !status_ && waitpid(id_, &raw, WNOHANG) == id_) status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
  return status_;
}

bool eventually(const std::function<bool()>& holds) {
  const auto end = std::chrono::steady_clock::now() + 30s;
  for (; !holds(); std::this_thread::sleep_for(10ms)) {
    if (std::chrono::steady_clock::now() > end) return false;
  }
  return true;
}

Screen::Screen(const Folder& folder, const std::string& command, const std::string& server_options)
    : server_(own_,
              fmt::format(
                  "Xvfb -displayfd 1 -screen 0 900x700x24 -fbdir . -nolisten tcp -nocursor -noreset {} >number 2>log",
                  server_options)) {
  if (!eventually([&] { return own_.read("number").ends_with('\n'); })) throw std::runtime_error(own_.read("log"));
  display_ = fmt::format("env DISPLAY=:{}", std::stoi(own_.read("number")));
  // Out of the way, since the pointer steers some scenes.
  hand("mousemove 899 699");
  program_.emplace(folder, fmt::format("{} {} >'{}' 2>&1", display_, command, (own_ / "output").string()));
  eventually([&] { return !(window_ = xdotool("search --onlyvisible --name .").out).empty() || program_->status(); });
  if (window_.empty()) throw std::runtime_error("no window came: " + output());
  window_.pop_back();
  hand("windowmove WINDOW 0 0 windowfocus --sync WINDOW");
}

Outcome Screen::xdotool(const std::string& actions) const { return own_.run(display_ + " xdotool " + actions); }

void Screen::hand(std::string actions) const {
  for (std::size_t at = 0; (at = actions.find("WINDOW")) != std::string::npos;) actions.replace(at, 6, window_);
  if (const Outcome outcome = xdotool(actions); outcome.status != 0) throw std::runtime_error(outcome.err);
}

// Xvfb keeps its screen in a file, in the format of xwd.
Image Screen::picture() const {
  Image image;
  const std::string geometry = xdotool("getwindowgeometry " + window_).out;
  if (std::sscanf(geometry.c_str() + geometry.find(" Geometry") + 1, "Geometry: %dx%d", &image.width, &image.height) !=
      2)
    throw std::runtime_error("the window has gone: " + output());
  const std::string dump = own_.read("Xvfb_screen0");
  std::array<std::uint32_t, 25> header{};
  std::memcpy(header.data(), dump.data(), sizeof header);
  const auto* first = reinterpret_cast<const std::uint8_t*>(dump.data()) + ntohl(header[0]) + 12 * ntohl(header[19]);
  for (int i = 0; i < image.width * image.height; ++i) {
    const std::uint8_t* bytes = first + i / image.width * ntohl(header[12]) + i % image.width * 4;
    image.pixels.push_back({bytes[2], bytes[1], bytes[0], 255});
  }
  return image;
}

testing::AssertionResult Screen::comes_to_show(const Image& wanted) const {
  int differing = -1;
  const bool came = eventually([&] {
    const Image seen = picture();
    return seen.width == wanted.width && seen.height == wanted.height &&
           (differing = count_differing(seen, wanted, 40)) < 10;
  });
  return came ? testing::AssertionSuccess()
              : testing::AssertionFailure() << differing << " pixels differ. " << output();
}

Image Screen::after(const Image& before) const {
  Image last = before;
  const bool settled = eventually([&] {
    std::this_thread::sleep_for(60ms);
    const Image earlier = std::exchange(last, picture());
    return last.pixels != before.pixels && last.pixels == earlier.pixels;
  });
  if (!settled) throw std::runtime_error("the picture did not change, or did not come to rest");
  return last;
}

std::string Screen::printed_view() const {
  const std::size_t known = output().size();
  hand("key c");
  if (!eventually([&] { return output().find("--no-fit", known) != std::string::npos && output().ends_with('\n'); }))
    throw std::runtime_error("the window printed no view: " + output());
  const std::string view = output().substr(output().find("--no-fit", known));
  return view.substr(0, view.find('\n'));
}

}  // namespace limn::test
