// Assimp is not used here: it makes up what a short file lacks, and drops edges, faces' colours and double precision.
#include <bit>

#include "base/require.hpp"
#include "read/assembly.hpp"
#include "read/models.hpp"
#include "read/scanner.hpp"

namespace limn {
namespace {

enum class Encoding { text, little_endian, big_endian };
enum class Type { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };
constexpr auto kSizes = std::to_array<std::size_t>({1, 1, 2, 2, 4, 4, 8, 8, 4, 8});

// What a property is to limn. The first seven are places in a Row.
enum Role { kX, kY, kZ, kRed, kGreen, kBlue, kAlpha, kCorners, kUnused };

struct Property {
  Type type;
  std::optional<Type> count_type;  // If it is a list.
  Role role;
};

struct Element {
  std::string_view name;
  std::size_t count;
  std::vector<Property> properties{};

  [[nodiscard]] bool has(Role role) const { return std::ranges::contains(properties, role, &Property::role); }
};

struct Row {
  std::array<double, kCorners> values{0, 0, 0, 0, 0, 0, 1};
  std::vector<double> corners{};

  // Some exporters write colours that run to 255 as floats.
  [[nodiscard]] Color color() const {
    const double full = std::max({values[kRed], values[kGreen], values[kBlue]}) >= 2 ? 255 : 1;
    const double alpha = values[kAlpha] / (values[kAlpha] >= 2 ? 255 : 1);
    return color_of({values[kRed] / full, values[kGreen] / full, values[kBlue] / full, alpha});
  }
};

Encoding encoding_named(std::string_view name, const Scanner& scanner) {
  if (is_word(name, "ascii")) return Encoding::text;
  if (is_word(name, "binary_little_endian")) return Encoding::little_endian;
  if (is_word(name, "binary_big_endian")) return Encoding::big_endian;
  scanner.fail(fmt::format("{} is not a format of PLY; the header is damaged or cut short", in_quotes(name)));
}

Type type_named(std::string_view name, const Scanner& scanner) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"char", "uchar", "short", "ushort", "int",   "uint",   "long",  "ulong",  "float",   "double",
       "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float32", "float64"});
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end())
    scanner.fail(fmt::format("{} is not a type of number; the header is damaged or cut short", in_quotes(name)));
  return static_cast<Type>((found - kNames.begin()) % kSizes.size());
}

Property read_property(Scanner& scanner) {
  Property property{.type = {}, .count_type = {}, .role = kUnused};
  std::string_view word = scanner.word();
  if (word == "list") {
    property.count_type = type_named(scanner.word(), scanner);
    word = scanner.word();
  }
  property.type = type_named(word, scanner);
  std::string_view name = scanner.word();
  if (name.starts_with("diffuse_")) name.remove_prefix(name.find('_') + 1);
  constexpr std::array<std::string_view, kCorners> kNames{"x", "y", "z", "red", "green", "blue", "alpha"};
  if (name == "r" || name == "g" || name == "b") name = name == "r" ? "red" : name == "g" ? "green" : "blue";
  if (const auto* found = std::ranges::find(kNames, name); found != kNames.end() && !property.count_type) {
    property.role = static_cast<Role>(found - kNames.begin());
  } else if (name == "vertex_indices" || name == "vertex_index" || name == "vertex1" || name == "vertex2") {
    property.role = kCorners;
  }
  return property;
}

class PlyReader {
 public:
  explicit PlyReader(const InputFile& file) : file_(file), scanner_(file, file.text()) { read_header(); }

  MeshData read() && {
    for (const Element& element : elements_) {
      // Every value takes a byte or more, so a count that is too large is caught before memory is set aside for it.
      if (element.count * element.properties.size() > file_.bytes().size()) fail_short(element);
      if (element.name == "vertex") mesh_.data.points.reserve(element.count);
      for (std::size_t i = 0; i < element.count && !element.properties.empty(); ++i) {
        read_row(element);
        add_row(element);
      }
    }
    const bool has_more = encoding_ == Encoding::text
                              ? !scanner_.word_on_any_line().empty()
                              : rest_.find_first_not_of(std::string_view("\0 \r\n", 4)) != std::string_view::npos;
    if (has_more) fail("it holds more than its header says; it is damaged, so export it again");
    MeshData& data = mesh_.data;
    const bool is_cloud = data.faces.empty() && data.lines.empty();
    // Scanners write NaN where they saw nothing.
    for (std::uint32_t i = 0; is_cloud && i < data.points.size(); ++i) {
      if (is_sane(data.points[i])) data.marks.push_back(i);
    }
    if (!point_colors_.empty()) mesh_.color_by_points(point_colors_);
    return in_runs(std::move(mesh_));
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    encoding_ == Encoding::text ? scanner_.fail(cause) : file_.fail(cause);
  }

  [[noreturn]] void fail_short(const Element& element) const {
    fail(fmt::format(
        "its header says {} of {}, but it holds fewer; it is cut short or damaged, so export or copy it again",
        element.count, in_quotes(element.name)));
  }

  void read_header() {
    if (!is_word(scanner_.word_on_any_line(), "ply"))
      scanner_.fail("it does not start with 'ply', so it is not a PLY model");
    Encoding encoding = Encoding::text;
    for (std::string_view key; key != "end_header";) {
      scanner_.next_line();
      if (scanner_.done())
        scanner_.fail("the file ends within its header; it is cut short, so export or copy it again");
      key = scanner_.word();
      if (key == "format") {
        encoding = encoding_named(scanner_.word(), scanner_);
      } else if (key == "element") {
        elements_.push_back({scanner_.word(), scanner_.count()});
      } else if (key == "property" && !elements_.empty()) {
        elements_.back().properties.push_back(read_property(scanner_));
      }
    }
    const auto points = std::ranges::find(elements_, "vertex", &Element::name);
    if (points == elements_.end() || points->count == 0 || !points->has(kX) || !points->has(kY) ||
        std::ranges::count(elements_, "vertex", &Element::name) > 1) {
      file_.fail("it has no vertices with x and y; export it again with something selected");
    }
    const auto has_no_corners = [](const Element& e) { return e.name == "face" && e.count > 0 && !e.has(kCorners); };
    if (std::ranges::any_of(elements_, has_no_corners) ||
        std::ranges::contains(file_.bytes().data(), scanner_.place(), 0)) {
      file_.fail("its header is damaged; export or copy it again");
    }
    point_count_ = static_cast<double>(points->count);
    scanner_.next_line();
    encoding_ = encoding;
    rest_ = file_.bytes().substr(std::min<std::size_t>(scanner_.place() - file_.bytes().data(), file_.bytes().size()));
  }

  template <class Number>
  double binary() {
    std::array<char, sizeof(Number)> bytes{};
    rest_.copy(bytes.data(), bytes.size());
    rest_.remove_prefix(bytes.size());
    if ((encoding_ == Encoding::big_endian) != (std::endian::native == std::endian::big)) std::ranges::reverse(bytes);
    return static_cast<double>(std::bit_cast<Number>(bytes));
  }

  // NaN for text that is not wanted, which may be anything, and for the ways to spell NaN and infinity.
  double number(Type type, const Element& element, bool is_wanted = true) {
    if (encoding_ == Encoding::text) {
      if (!scanner_.more()) fail_short(element);
      const char* start = scanner_.place() + (*scanner_.place() == '-' ? 1 : 0);
      if (is_wanted && lower_case(*start) != 'n' && lower_case(*start) != 'i') return scanner_.number();
      scanner_.word();
      return std::numeric_limits<double>::quiet_NaN();
    }
    if (rest_.size() < kSizes[static_cast<int>(type)]) fail_short(element);
    switch (type) {
      case Type::int8:
        return binary<std::int8_t>();
      case Type::uint8:
        return binary<std::uint8_t>();
      case Type::int16:
        return binary<std::int16_t>();
      case Type::uint16:
        return binary<std::uint16_t>();
      case Type::int32:
        return binary<std::int32_t>();
      case Type::uint32:
        return binary<std::uint32_t>();
      case Type::int64:
        return binary<std::int64_t>();
      case Type::uint64:
        return binary<std::uint64_t>();
      case Type::float32:
        return binary<float>();
      default:
        return binary<double>();
    }
  }

  void read_row(const Element& element) {
    const bool is_text = encoding_ == Encoding::text;
    while (is_text && !scanner_.done() && !scanner_.more()) scanner_.next_line();
    if (is_text && scanner_.done()) fail_short(element);
    row_.corners.clear();
    row_.values[kAlpha] = 1;
    for (const auto& [type, count_type, role] : element.properties) {
      // Some exporters declare a list for each vertex and leave it out.
      if (count_type && is_text && element.name == "vertex" && !scanner_.more()) continue;
      const double count = count_type ? number(*count_type, element) : 1;
      if (!(count >= 0 && count <= limits::kFileBytes))
        fail("a list has no sensible length; the file is damaged, so export it again");
      for (auto left = static_cast<std::size_t>(count); left > 0; --left) {
        const double value = number(type, element, role != kUnused);
        const double full = role < kRed || type >= Type::float32 ? 1 : type == Type::uint16 ? 65'535 : 255;
        if (role < kCorners) row_.values[role] = value / full;
        if (role == kCorners) row_.corners.push_back(value);
      }
    }
    if (is_text && scanner_.more())
      fail("this line holds more than the header says; the file is damaged, so export it again");
  }

  void add_list(std::span<const double> corners, const Element& element) {
    if (corners.size() < 2) return;
    IndexLists& lists = corners.size() > 2 ? mesh_.data.faces : mesh_.data.lines;
    for (const double corner : corners) {
      if (!(corner >= 0 && corner < point_count_)) {
        fail(fmt::format("there is no point {}: the file has {}, numbered from 0; export the model again", corner,
                         point_count_));
      }
      lists.indices.push_back(static_cast<std::uint32_t>(corner));
    }
    lists.ends.push_back(lists.indices.size());
    if (!element.has(kRed)) return;
    PaintedMesh::Colors& colors = corners.size() > 2 ? mesh_.face_colors : mesh_.line_colors;
    colors.resize(lists.size());
    colors.back() = row_.color();
  }

  void add_row(const Element& element) {
    const std::vector<double>& corners = row_.corners;
    if (element.name == "vertex") {
      mesh_.data.points.emplace_back(row_.values[kX], row_.values[kY], row_.values[kZ]);
      if (element.has(kRed)) point_colors_.push_back(row_.color());
    } else if (element.name == "face" || element.name == "edge") {
      add_list(corners, element);
    } else if (element.name == "tristrips") {
      // -1 starts a new strip.
      for (std::size_t i = 0, start = 0; i < corners.size(); ++i) {
        if (corners[i] == -1) start = i + 1;
        const std::size_t odd = (i - start) % 2;
        if (i >= start + 2) add_list(std::array{corners[i - 2 + odd], corners[i - 1 - odd], corners[i]}, element);
      }
    }
  }

  const InputFile& file_;
  Scanner scanner_;
  Encoding encoding_ = Encoding::text;
  std::string_view rest_;  // Of a binary file.
  std::vector<Element> elements_;
  double point_count_ = 0;
  Row row_;
  PaintedMesh mesh_;
  std::vector<Color> point_colors_;
};

}  // namespace

MeshData read_ply(const InputFile& file) { return PlyReader(file).read(); }

}  // namespace limn
