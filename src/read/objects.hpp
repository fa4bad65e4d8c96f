#pragma once

#include <unordered_set>

#include "read/shape_types.hpp"

namespace limn {

/// A parsed scene file. Its mistakes become Errors that name it.
class SceneFile {
 public:
  explicit SceneFile(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return input_.path(); }
  [[nodiscard]] Fields fields() const { return Fields(Value(tree_.root(), "the scene")); }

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
};

/// Reads the objects of a scene file, with its symbols and the files that it includes.
class ObjectReader {
 public:
  ObjectReader(const SceneFile& file, OnFile on_file);

  std::vector<Object> read_list(const Value& list);

 private:
  struct Symbol {
    Value object;
    const SceneFile* file;
  };

  void add_symbols(const SceneFile& file);
  Object read(const Value& value);
  Object read(const Fields& fields, const SceneFile& home);
  Object read_use(const Fields& fields);
  Object read_include(const Value& name, const SceneFile& home);
  Object read_shape(const ShapeType& type, const Fields& fields, const SceneFile& home);
  [[nodiscard]] const ShapeType& type_of(const Fields& fields) const;

  /// Notes that the reader is inside a symbol or a file while it lives, and refuses a loop.
  class Visit;

  std::vector<ShapeType> types_;
  Assets assets_;
  std::unordered_set<const Node*> seen_;
  std::map<std::vector<const Node*>, Object> shapes_;
  std::map<std::string_view, Symbol> symbols_;
  std::map<std::filesystem::path, SceneFile> included_;
  std::vector<std::string> visiting_;
  const SceneFile* file_;
  std::int64_t count_ = 0;
  std::int64_t copies_ = 1;
  int depth_ = 0;
};

}  // namespace limn
