#include "read/guarded.hpp"

#include <cstring>

#include "base/fail.hpp"
#include "system/child_process.hpp"

namespace limn {
namespace {

// The last byte of a message.
constexpr char kFile = 'f';
constexpr char kError = 'e';
constexpr char kResult = 'r';

constexpr double kBaseMemory = 2e9;
constexpr double kMemoryForAByte = 1000;

// Both ends are one program, so values travel as their bytes.
struct Packer {
  void bytes(const void* data, std::size_t size) { packed.append(static_cast<const char*>(data), size); }
  std::string packed;
};

struct Unpacker {
  void bytes(void* data, std::size_t size) { packed.remove_prefix(packed.copy(static_cast<char*>(data), size)); }
  std::string_view packed;
};

template <class Way>
void convey(MeshData& mesh, Way& way) {
  const auto values = [&](auto&... all) { (way.bytes(&all, sizeof all), ...); };
  const auto length = [&](auto& list) {
    std::size_t size = list.size();
    values(size);
    list.resize(size);
  };
  const auto lists = [&](auto&... all) { ((length(all), way.bytes(all.data(), all.size() * sizeof all[0])), ...); };
  lists(mesh.points, mesh.faces.indices, mesh.faces.ends, mesh.lines.indices, mesh.lines.ends, mesh.marks,
        mesh.patches);
  values(mesh.unit, mesh.up);
  length(mesh.parts);
  for (MeshPart& part : mesh.parts) {
    lists(part.name);
    values(part.color, part.first_face, part.first_line, part.first_mark);
  }
}

std::string reply_from(const std::function<std::string()>& read) {
  try {
    return read() + kResult;
  } catch (const std::bad_alloc&) {
    return std::string("reading it takes more memory than there is, or than its size allows; it may be damaged") +
           kError;
  } catch (const std::exception& error) {
    return std::string(error.what()) + kError;
  }
}

}  // namespace

std::string guarded(const InputFile& file, const OnFile& on_file, Patience patience,
                    const std::function<std::string(const OnFile&)>& read) {
  const auto job = [&](Parent& parent) {
    const auto allow_for = [&](double bytes) {
      parent.allow(patience.seconds_a_megabyte * bytes / 1e6, kMemoryForAByte * bytes);
    };
    parent.allow(patience.seconds, kBaseMemory);
    allow_for(static_cast<double>(file.bytes().size()));
    const auto on_other_file = [&](const std::filesystem::path& other) {
      parent.send(other.string() + kFile);
      std::error_code error;
      if (const auto size = file_size(other, error); !error) allow_for(static_cast<double>(size));
    };
    parent.send(reply_from([&] { return read(on_other_file); }));
  };
  std::string result;
  const Ending ending = run_in_child(job, [&](std::string_view message) {
    const std::string_view text = message.substr(0, message.size() - 1);
    if (message.back() == kError) fail("{}", text);
    if (message.back() == kFile) on_file(text);
    if (message.back() == kResult) result = text;
  });
  if (ending == Ending::done) return result;
  if (ending == Ending::stuck) fail("reading it, or a file that it names, waits without end; use ordinary files");
  fail("{}; it is damaged or too intricate, so export it again", ending == Ending::crashed
                                                                     ? "its reader could make no sense of it"
                                                                     : "reading it takes longer than its size allows");
}

MeshData read_guarded(const InputFile& file, const OnFile& on_file, Patience patience,
                      const std::function<Assembly(const OnFile&)>& read) try {
  const std::string packed = guarded(file, on_file, patience, [&](const OnFile& on_other) {
    MeshData mesh = flattened(read(on_other));
    Packer packer;
    convey(mesh, packer);
    return std::move(packer.packed);
  });
  MeshData mesh;
  Unpacker unpacker{packed};
  convey(mesh, unpacker);
  return mesh;
} catch (const Error& error) {
  file.fail(error.what());
}

}  // namespace limn
