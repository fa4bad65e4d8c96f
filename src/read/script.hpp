#pragma once

#include <mutex>

#include "read/shape_types.hpp"

namespace limn {

/// A parsed scene file. Its mistakes become Errors that name it.
class SceneFile {
 public:
  SceneFile(const std::filesystem::path& path, Variables& variables);

  [[nodiscard]] const std::filesystem::path& path() const { return input_.path(); }
  [[nodiscard]] Fields fields() const { return Fields(Value(tree_.root(), "the scene", variables_)); }

  template <class Read>
  auto read(const Read& read) const {
    try {
      return read();
    } catch (const Mistake& mistake) {
      input_.fail_on_line(mistake.line, mistake.cause);
    }
  }

 private:
  InputFile input_;
  Tree tree_;
  Variables& variables_;
};

/// A scene's files and what they use. Keys that change are read from them again for each frame, so such keys keep
/// it alive.
class Script : public std::enable_shared_from_this<Script> {
 public:
  Variables variables;
  Assets assets;

  /// Parses a file unless it has already, under any name, and adds its controls to the variables.
  const SceneFile& open(const std::filesystem::path& path);

  /// A change that calls read(target) with the variables set to the moment.
  template <class T, class Read>
  Change<T> change(const SceneFile& file, Dependence dependence, Read read) {
    const auto apply = [self = shared_from_this(), &file, read = std::move(read)](T& target, const Moment& moment) {
      self->at(moment, file, [&] { read(target); });
    };
    return dependence == Dependence::time ? Change<T>(apply) : Change<T>::timeless(apply);
  }

 private:
  void at(const Moment& moment, const SceneFile& file, const std::function<void()>& read);

  std::map<std::filesystem::path, SceneFile> files_;
  std::map<std::string, const SceneFile*> by_name_;
  std::mutex mutex_;
};

}  // namespace limn
