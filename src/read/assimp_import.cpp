#include "read/assimp_import.hpp"

#include <assimp/cfileio.h>
#include <assimp/config.h>

#include <algorithm>
#include <list>
#include <map>

#include "base/fail.hpp"

namespace limn {
namespace {

// glTF names a file by a URI. Some exporters do not know that, and some write Windows' separators.
std::string decoded(std::string path, std::size_t folder_length) {
  std::error_code error;
  if (std::filesystem::exists(path, error) || path.size() < folder_length) return path;
  std::string name = percent_decoded(path.substr(folder_length));
  std::ranges::replace(name, '\\', '/');
  return path.substr(0, folder_length) + name;
}

// The files that Assimp sees: the model, which is in memory already, and those that it names.
class Files {
 public:
  // Assimp chooses its reader by the extension.
  Files(const InputFile& model, std::string_view extension, const OnFile& on_file)
      : name_(model.path().string().append(extension)), model_(model), on_file_(on_file) {}

  [[nodiscard]] const char* name() const { return name_.c_str(); }
  [[nodiscard]] const std::string& trouble() const { return trouble_; }

  aiFileIO callbacks() {
    return {
        [](aiFileIO* io, const char* path, const char*) { return reinterpret_cast<Files*>(io->UserData)->open(path); },
        [](aiFileIO*, aiFile*) {}, reinterpret_cast<char*>(this)};
  }

 private:
  struct Cursor : aiFile {
    std::string_view bytes;
    std::size_t at = 0;
  };

  const InputFile* find(const std::string& path) {
    if (path == name_) return &model_;
    const auto [known, is_new] = others_.try_emplace(path);
    // After one failure Assimp guesses at other folders, where a namesake would be the wrong file.
    if (is_new && trouble_.empty()) {
      const std::string file = decoded(path, model_.path().parent_path().native().size());
      on_file_(file);
      try {
        known->second.emplace(file);
      } catch (const Error& error) {
        trouble_ = error.what();
      }
    }
    return known->second ? &*known->second : nullptr;
  }

  aiFile* open(const char* path) {
    const InputFile* file = find(path);
    if (file == nullptr) return nullptr;
    Cursor& cursor = cursors_.emplace_back();
    cursor.bytes = file == &model_ ? file->unmarked() : file->bytes();
    cursor.ReadProc = [](aiFile* self, char* out, std::size_t size, std::size_t count) {
      Cursor& c = *static_cast<Cursor*>(self);
      count = size > 0 ? std::min(count, (c.bytes.size() - c.at) / size) : 0;
      c.at += c.bytes.copy(out, size * count, c.at);
      return count;
    };
    cursor.TellProc = [](aiFile* self) { return static_cast<Cursor*>(self)->at; };
    cursor.FileSizeProc = [](aiFile* self) { return static_cast<Cursor*>(self)->bytes.size(); };
    cursor.SeekProc = [](aiFile* self, std::size_t offset, aiOrigin origin) {
      Cursor& c = *static_cast<Cursor*>(self);
      offset += origin == aiOrigin_CUR ? c.at : origin == aiOrigin_END ? c.bytes.size() : 0;
      if (offset <= c.bytes.size()) c.at = offset;
      return c.at == offset ? aiReturn_SUCCESS : aiReturn_FAILURE;
    };
    return &cursor;
  }

  std::string name_;
  const InputFile& model_;
  const OnFile& on_file_;
  std::map<std::string, std::optional<InputFile>> others_;
  std::list<Cursor> cursors_;
  std::string trouble_;
};

// Assimp goes on after some losses, and only mentions them in its log.
void note_loss(const char* message, char* loss) {
  const std::string_view line = message;
  for (const std::string_view sign :
       {"faces were dropped", "Unable to find geometry", "Unable to resolve reference to instanced node",
        "failed to read", "ignoring empty geometry"}) {
    if (line.contains(sign)) *reinterpret_cast<std::string*>(loss) = line.substr(line.find(": ") + 2);
  }
}

}  // namespace

void fail_damaged_model(std::string_view cause) {
  constexpr std::size_t kLongest = 160;
  std::string shown(cause.substr(0, std::min(cause.find('\n'), kLongest)));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c >= 127; }, '?');
  fail("it is damaged or cut short ({}); export or copy it again", shown);
}

const aiScene& import_scene(const AssimpLibrary& assimp, const InputFile& model, std::string_view extension,
                            const OnFile& on_file) {
  Files files(model, extension, on_file);
  std::string loss;
  const aiLogStream log{note_loss, reinterpret_cast<char*>(&loss)};
  assimp.aiAttachLogStream(&log);
  aiPropertyStore* settings = assimp.aiCreatePropertyStore();
  for (const char* on : {AI_CONFIG_IMPORT_NO_SKELETON_MESHES, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES})
    assimp.aiSetImportPropertyInteger(settings, on, 1);
  assimp.aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
  aiFileIO callbacks = files.callbacks();
  const aiScene* scene = assimp.aiImportFileExWithProperties(files.name(), 0, &callbacks, settings);
  if (scene == nullptr && !files.trouble().empty()) fail("it needs {}", files.trouble());
  if (scene == nullptr) {
    const std::string_view cause = assimp.aiGetErrorString();
    if (cause.contains("bad_alloc")) throw std::bad_alloc();
    fail_damaged_model(cause.starts_with("No suitable reader") ? "it does not have the form that its format asks for"
                                                               : cause);
  }
  if (!loss.empty()) fail_damaged_model(loss);
  return *scene;
}

}  // namespace limn
