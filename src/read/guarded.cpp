#include "read/guarded.hpp"

#include <cstring>

#include "base/fail.hpp"
#include "system/child_process.hpp"

namespace limn {
namespace {

// The first byte of a message.
constexpr char kFile = 'f';
constexpr char kError = 'e';
constexpr char kMesh = 'm';

constexpr double kBaseMemory = 2e9;
constexpr double kMemoryForAByte = 1000;

// Both ends are one program, so values travel as their bytes.
struct Packer {
  void bytes(const void* data, std::size_t size) { packed.append(static_cast<const char*>(data), size); }
  std::string packed{kMesh};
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

std::string reply_from(const std::function<Assembly()>& read) {
  try {
    MeshData mesh = flattened(read());
    Packer packer;
    convey(mesh, packer);
    return std::move(packer.packed);
  } catch (const std::bad_alloc&) {
    return kError + std::string("it declares far more than it holds; it is damaged, so export it again");
  } catch (const std::exception& error) {
    return kError + std::string(error.what());
  }
}

}  // namespace

MeshData read_guarded(const InputFile& file, const OnFile& on_file, Patience patience,
                      const std::function<Assembly(const OnFile&)>& read) {
  const auto job = [&](Parent& parent) {
    const auto allow_for = [&](double bytes) {
      parent.allow(patience.seconds_a_megabyte * bytes / 1e6, kMemoryForAByte * bytes);
    };
    parent.allow(patience.seconds, kBaseMemory);
    allow_for(static_cast<double>(file.bytes().size()));
    const auto on_other_file = [&](const std::filesystem::path& other) {
      parent.send(kFile + other.string());
      std::error_code error;
      if (const auto size = file_size(other, error); !error) allow_for(static_cast<double>(size));
    };
    parent.send(reply_from([&] { return read(on_other_file); }));
  };
  MeshData mesh;
  const Ending ending = run_in_child(job, [&](std::string_view message) {
    Unpacker rest{message.substr(1)};
    if (message[0] == kError) file.fail(rest.packed);
    message[0] == kFile ? on_file(rest.packed) : convey(mesh, rest);
  });
  if (ending == Ending::done) return mesh;
  file.fail(fmt::format("{}; it is probably damaged, so export it again", ending == Ending::crashed
                                                                              ? "its reader could make no sense of it"
                                                                              : "reading it does not come to an end"));
}

}  // namespace limn
