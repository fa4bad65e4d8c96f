// Assimp is not used here: it drops faces of more than nine corners, and colours.
#include <numeric>

#include "read/assembly.hpp"
#include "read/models.hpp"
#include "read/scanner.hpp"

namespace limn {
namespace {

// Goes on to the next line that holds something.
void find_data(Scanner& scanner) {
  while (!scanner.done() && !scanner.more()) scanner.next_line();
  if (scanner.done()) scanner.fail("it holds less than its header says; it is cut short, so export or copy it again");
}

// Whole numbers run to 255 and others to 1. A single number is a place in a palette that the file does not hold.
std::optional<Color> read_color(Scanner& scanner, std::size_t numbers_after = 0) {
  std::array<double, 6> numbers{};
  std::size_t count = 0;
  while (count < numbers.size() && scanner.more()) numbers[count++] = scanner.number();
  if (count < 3 + numbers_after) return {};
  const double full = std::max({numbers[0], numbers[1], numbers[2]}) > 1 ? 255 : 1;
  const double alpha = count == 3 + numbers_after ? 1 : numbers[3] > 1 ? numbers[3] / 255 : numbers[3];
  return color_of({numbers[0] / full, numbers[1] / full, numbers[2] / full, alpha});
}

void read_face(Scanner& scanner, PaintedMesh& mesh) {
  MeshData& data = mesh.data;
  const std::size_t count = scanner.count();
  std::vector<std::uint32_t>& indices = count > 2 ? data.faces.indices : count == 2 ? data.lines.indices : data.marks;
  for (std::size_t i = 0; i < count; ++i) {
    if (indices.emplace_back(scanner.count()) < data.points.size()) continue;
    scanner.fail(fmt::format("there is no point {}: the file has {}, numbered from 0; export the model again",
                             indices.back(), data.points.size()));
  }
  IndexLists& lists = count > 2 ? data.faces : data.lines;
  if (count >= 2) lists.ends.push_back(indices.size());
  const auto color = read_color(scanner);
  if (!color || count == 0) return;
  PaintedMesh::Colors& colors = count > 2 ? mesh.face_colors : count == 2 ? mesh.line_colors : mesh.mark_colors;
  colors.resize(count >= 2 ? lists.size() : indices.size());
  colors.back() = color;
}

}  // namespace

MeshData read_off(const InputFile& file) {
  Scanner scanner(file, file.text());
  find_data(scanner);
  // The keyword, such as "STCNOFF", is optional. Some writers leave no space after it.
  const std::string_view first = Scanner(scanner).word();
  const std::size_t keyword = first.find("OFF");
  const std::string_view holds = keyword != std::string_view::npos ? first.substr(0, keyword) : "";
  if (holds.find_first_not_of("STCN") != std::string_view::npos)
    scanner.fail("only OFF models in three dimensions are supported");
  if (keyword != std::string_view::npos) {
    scanner.skip(keyword + 3);
  } else if (first.find_first_not_of("0123456789") != std::string_view::npos) {
    scanner.fail("it does not start with 'OFF', so it is not an OFF model");
  }
  find_data(scanner);
  if (Scanner(scanner).word() == "BINARY") scanner.fail("binary OFF is not supported; export the model as text");
  const std::size_t points = scanner.count();
  const std::size_t faces = scanner.count();
  if (points == 0) scanner.fail("the model has no points; export it again with something selected");

  PaintedMesh mesh;
  std::vector<Color> colors;
  for (std::size_t i = 0; i < points + faces; ++i) {
    scanner.next_line();
    find_data(scanner);
    if (i >= points) {
      read_face(scanner, mesh);
      continue;
    }
    mesh.data.points.push_back(scanner.point());
    if (holds.contains('N')) scanner.point();
    if (!holds.contains('C')) continue;
    if (const auto color = read_color(scanner, holds.starts_with("ST") ? 2 : 0)) colors.push_back(*color);
  }
  scanner.next_line();
  if (!scanner.word_on_any_line().empty())
    scanner.fail("it holds more than its header says; it is damaged, so export it again");
  if (faces == 0) {
    mesh.data.marks.resize(points);
    std::ranges::iota(mesh.data.marks, 0);
  }
  if (colors.size() == points) mesh.color_by_points(colors);
  return in_runs(std::move(mesh));
}

}  // namespace limn
