#pragma once

#include <unordered_map>

#include "base/numbering.hpp"
#include "read/script.hpp"

namespace limn {

/// Reads the objects of a scene file, with its symbols and the files that it includes.
class ObjectReader {
 public:
  ObjectReader(Script& script, const SceneFile& file);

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
  void add_change(Object& object, const ShapeType& type, const Fields& fields, const SceneFile& home,
                  Dependence of_shape, Changing<Object> changing);
  [[nodiscard]] const ShapeType& type_of(const Fields& fields) const;

  /// Notes that the reader is inside a symbol or a file while it lives, and refuses a loop.
  class Visit;

  std::vector<ShapeType> types_;
  Script& script_;
  Numbering<std::size_t, std::identity> seen_{16};  // The hashes of shapes' spellings.
  std::unordered_map<std::string, Object> shapes_;
  std::map<std::string_view, Symbol> symbols_;
  std::vector<std::string> visiting_;
  const SceneFile* file_;
  std::int64_t count_ = 0;
  std::int64_t copies_ = 1;
  int depth_ = 0;
  Moment moment_;
};

}  // namespace limn
