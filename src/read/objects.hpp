#pragma once

#include <map>

#include "limn/load.hpp"
#include "read/value.hpp"

namespace limn {

/// Reads the objects of one scene file. A model that several of them name is read once.
class ObjectReader {
 public:
  explicit ObjectReader(std::filesystem::path scene_file);

  std::vector<Object> read_list(const Value& list);

 private:
  struct Type {
    std::string_view name;
    std::vector<std::string_view> keys;
    Object (*make)(ObjectReader&, const Fields&);
  };

  Object read(const Value& value);
  [[nodiscard]] const Type& type_of(const Fields& fields) const;
  Object read_model(const Fields& fields);

  std::filesystem::path scene_file_;
  std::vector<Type> types_;
  std::map<std::pair<std::filesystem::path, std::optional<Up>>, Mesh> models_;
  std::int64_t count_ = 0;
  std::int64_t copies_ = 1;
  int depth_ = 0;
};

}  // namespace limn
