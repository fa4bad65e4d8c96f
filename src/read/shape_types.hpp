#pragma once

#include <list>
#include <map>

#include "limn/edit.hpp"
#include "limn/load.hpp"
#include "limn/shapes.hpp"
#include "read/artwork.hpp"
#include "read/value.hpp"

namespace limn {

struct EditedModel {
  Mesh whole;
  Edits edits;
  Mesh result;
};

/// The files and fonts that a scene's shapes use. Each is read once.
struct Assets {
  OnFile on_file;
  std::map<std::pair<std::filesystem::path, std::optional<Up>>, Mesh> models;
  std::map<std::filesystem::path, Artwork> artwork_files;
  std::map<std::tuple<std::filesystem::path, std::optional<double>, std::optional<double>>, Object> artworks;
  std::map<std::string, Font, std::less<>> fonts;
  std::list<EditedModel> edited_models;  ///< The last few that were used, the latest first.
};

/// The keys of one object, for making its shape.
struct ShapeKeys {
  const Fields& fields;
  std::string_view owner;             ///< Such as "a disc".
  const std::filesystem::path& file;  ///< That they are written in.
  Assets& assets;

  Value operator[](std::string_view key) const { return fields.require(key, owner); }

  template <class Read>
  auto optional(std::string_view key, const Read& read) const -> std::optional<std::invoke_result_t<Read, Value>> {
    const auto value = fields.find(key);
    if (!value) return {};
    return value->blamed([&] { return std::invoke(read, *value); });
  }
};

struct ShapeType {
  std::string_view name;
  std::vector<std::string_view> keys;
  Object (*make)(const ShapeKeys&);
};

/// Every `type` that holds no other objects.
std::vector<ShapeType> shape_types();

}  // namespace limn
