#include <exception>
#include <set>

#include "base/parallel.hpp"
#include "read/assembly.hpp"
#include "read/models.hpp"
#include "read/mtl.hpp"
#include "read/scanner.hpp"

namespace limn {
namespace {

// A statement that starts a new part, and how many of its chunk's faces, lines and marks come before it.
struct Change {
  std::string_view key;
  std::string_view name;
  std::size_t faces;
  std::size_t lines;
  std::size_t marks;
};

// Whole lines of the file, which one thread reads.
struct alignas(64) Chunk {
  std::string_view text;
  std::size_t first_point = 0;
  std::size_t points = 0;
  std::size_t face_count = 0;
  IndexLists faces{};
  IndexLists lines{};
  IndexLists marks{};
  std::vector<Change> changes{};
  std::exception_ptr error{};
};

std::vector<Chunk> chunks_of(std::string_view text) {
  constexpr std::size_t kChunkBytes = 128 << 10;
  std::vector<Chunk> chunks;
  while (!text.empty()) {
    std::size_t end = text.find('\n', kChunkBytes);
    const auto is_continued = [&] { return text[end - (text[end - 1] == '\r' ? 2 : 1)] == '\\'; };
    while (end != std::string_view::npos && is_continued()) end = text.find('\n', end + 1);
    chunks.push_back({text.substr(0, end == std::string_view::npos ? end : end + 1)});
    text.remove_prefix(chunks.back().text.size());
  }
  return chunks;
}

// Counting first gives each point its number, which negative indices need, and its place in memory.
void count_statements(const InputFile& file, Chunk& chunk) {
  for (Scanner scanner(file, chunk.text); !scanner.done(); scanner.next_line()) {
    const std::string_view key = scanner.word();
    chunk.points += is_word(key, "v") ? 1 : 0;
    chunk.face_count += is_word(key, "f") ? 1 : 0;
  }
}

void read_list(Scanner& scanner, std::int64_t points_so_far, std::int64_t points, IndexLists& lists,
               std::size_t least) {
  const std::size_t start = lists.indices.size();
  while (scanner.more()) {
    const std::int64_t number = scanner.leading_integer();
    const std::int64_t index = number < 0 ? points_so_far + number : number - 1;
    if (index < 0 || index >= points) {
      scanner.fail(fmt::format("there is no point {}: the file has {}, numbered from 1; export the model again", number,
                               number < 0 ? points_so_far : points));
    }
    lists.indices.push_back(static_cast<std::uint32_t>(index));
  }
  if (lists.indices.size() < start + least) {
    scanner.fail(fmt::format("this needs at least {} points; the file may be cut short, so export it again", least));
  }
  lists.ends.push_back(lists.indices.size());
}

// Some exporters write a loose edge as a face.
void take_as_line(const Scanner& scanner, Chunk& chunk) {
  if (scanner.done()) scanner.fail("this needs at least 3 points; the file may be cut short, so export it again");
  IndexLists& faces = chunk.faces;
  chunk.lines.add(faces[faces.size() - 1]);
  faces.ends.pop_back();
  faces.indices.resize(faces.indices.size() - 2);
}

void read_statements(const InputFile& file, Chunk& chunk, std::span<Vec3> points) {
  chunk.faces.indices.reserve(3 * chunk.face_count);
  chunk.faces.ends.reserve(chunk.face_count);
  auto next = static_cast<std::int64_t>(chunk.first_point);
  for (Scanner scanner(file, chunk.text); !scanner.done(); scanner.next_line()) {
    const std::string_view key = scanner.word();
    if (is_word(key, "v")) {
      points[next++] = scanner.point();
    } else if (is_word(key, "f")) {
      read_list(scanner, next, std::ssize(points), chunk.faces, 2);
      if (chunk.faces[chunk.faces.size() - 1].size() == 2) take_as_line(scanner, chunk);
    } else if (is_word(key, "l")) {
      read_list(scanner, next, std::ssize(points), chunk.lines, 2);
    } else if (is_word(key, "p")) {
      read_list(scanner, next, std::ssize(points), chunk.marks, 1);
    } else if (is_word(key, "g") || is_word(key, "o") || is_word(key, "usemtl") || is_word(key, "mtllib")) {
      chunk.changes.push_back(
          {key, scanner.rest_of_line(), chunk.faces.size(), chunk.lines.size(), chunk.marks.indices.size()});
    } else if (is_word(key, "surf") || is_word(key, "curv")) {
      scanner.fail("free-form curves and surfaces are not supported; export the model as polygons");
    }
  }
}

std::vector<MeshPart> parts_of(const InputFile& file, std::span<const Chunk> chunks, const OnFile& on_file) {
  Materials materials;
  std::set<std::string_view> libraries;
  for (const Chunk& chunk : chunks) {
    for (const Change& change : chunk.changes) {
      if (!is_word(change.key, "mtllib") || !libraries.insert(change.name).second) continue;
      add_materials(file.path(), change.name, on_file, materials);
    }
  }
  std::vector<MeshPart> parts(1);
  std::size_t faces = 0;
  std::size_t lines = 0;
  std::size_t marks = 0;
  const auto is_empty = [&](std::size_t end_face, std::size_t end_line, std::size_t end_mark) {
    const MeshPart& last = parts.back();
    return last.first_face == end_face && last.first_line == end_line && last.first_mark == end_mark;
  };
  for (const Chunk& chunk : chunks) {
    for (const Change& change : chunk.changes) {
      if (is_word(change.key, "mtllib")) continue;
      if (!is_empty(faces + change.faces, lines + change.lines, marks + change.marks)) {
        parts.push_back(
            {parts.back().name, parts.back().color, faces + change.faces, lines + change.lines, marks + change.marks});
      }
      if (!is_word(change.key, "usemtl")) {
        parts.back().name = change.name;
      } else if (const auto found = materials.find(change.name); found != materials.end()) {
        parts.back().color = found->second;
      } else {
        parts.back().color.reset();
      }
    }
    faces += chunk.faces.size();
    lines += chunk.lines.size();
    marks += chunk.marks.indices.size();
  }
  if (is_empty(faces, lines, marks)) parts.pop_back();
  return parts;
}

IndexLists joined(std::span<const Chunk> chunks, IndexLists Chunk::* member) {
  std::size_t indices = 0;
  std::size_t lists = 0;
  for (const Chunk& chunk : chunks) {
    indices += (chunk.*member).indices.size();
    lists += (chunk.*member).size();
  }
  IndexLists all;
  parallel_jobs(2, [&](std::size_t job) {
    if (job == 0) {
      all.indices.reserve(indices);
      for (const Chunk& chunk : chunks)
        all.indices.insert(all.indices.end(), (chunk.*member).indices.begin(), (chunk.*member).indices.end());
      return;
    }
    std::vector<std::uint32_t> ends(lists);
    std::uint32_t before = 0;
    for (auto next = ends.begin(); const Chunk& chunk : chunks) {
      next = std::ranges::transform((chunk.*member).ends, next, [=](std::uint32_t end) { return before + end; }).out;
      before += (chunk.*member).indices.size();
    }
    all.ends = std::move(ends);
  });
  return all;
}

}  // namespace

MeshData read_obj(const InputFile& file, const OnFile& on_file) {
  std::vector<Chunk> chunks = chunks_of(file.text());
  parallel_jobs(chunks.size(), [&](std::size_t i) { count_statements(file, chunks[i]); });
  std::size_t points = 0;
  for (Chunk& chunk : chunks) chunk.first_point = std::exchange(points, points + chunk.points);
  if (points == 0) file.fail("it has no points ('v' lines), so it is not an OBJ model");

  MeshData mesh{.points = std::vector<Vec3>(points)};
  parallel_jobs(chunks.size(), [&](std::size_t i) {
    try {
      read_statements(file, chunks[i], mesh.points);
    } catch (const Error&) {
      chunks[i].error = std::current_exception();
    }
  });
  // The first mistake in the file, whichever thread came to one first.
  for (const Chunk& chunk : chunks) {
    if (chunk.error) std::rethrow_exception(chunk.error);
  }
  mesh.faces = joined(chunks, &Chunk::faces);
  mesh.lines = joined(chunks, &Chunk::lines);
  mesh.marks = joined(chunks, &Chunk::marks).indices;
  mesh.parts = parts_of(file, chunks, on_file);
  const bool is_cloud = mesh.faces.empty() && mesh.lines.empty() && mesh.marks.empty();
  if (!is_cloud) drop_unused_points(mesh);
  return mesh;
}

}  // namespace limn
