// A real X server, and a user's hands on it.
#pragma once

#include <gtest/gtest.h>

#include "folder.hpp"

namespace limn::test {

/// A shell command that runs in a folder until this goes.
class Background {
 public:
  Background(const Folder& folder, const std::string& command);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background();

  [[nodiscard]] int id() const { return id_; }
  /// Its exit status, once it has one.
  std::optional<int> status();

 private:
  int id_;
  std::optional<int> status_;
};

/// Tries again and again, for long enough that a busy machine is no excuse.
bool eventually(const std::function<bool()>& holds);

/// One program's window, at the top left of a screen of its own.
class Screen {
 public:
  Screen(const Folder& folder, const std::string& command, const std::string& server_options = "-dpi 96");

  /// Runs xdotool, with WINDOW for the window.
  void hand(std::string actions) const;
  [[nodiscard]] Image picture() const;
  [[nodiscard]] testing::AssertionResult comes_to_show(const Image& wanted) const;
  /// The picture once it differs from that one and has stopped changing.
  [[nodiscard]] Image after(const Image& before) const;

  [[nodiscard]] std::string output() const { return own_.read("output"); }
  /// Has the window print its view, and returns the options.
  [[nodiscard]] std::string printed_view() const;
  [[nodiscard]] Background& program() { return *program_; }

 private:
  [[nodiscard]] Outcome xdotool(const std::string& actions) const;

  Folder own_;
  Background server_;
  std::string display_;
  std::optional<Background> program_;
  std::string window_;
};

}  // namespace limn::test
