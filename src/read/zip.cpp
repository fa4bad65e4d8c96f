#include "read/zip.hpp"

#include <minizip/unzip.h>

#include <memory>

#include "base/fail.hpp"
#include "read/file.hpp"
#include "system/shared_library.hpp"

namespace limn {
namespace {

struct Minizip : SharedLibrary {
  Minizip() : SharedLibrary("libminizip.so.1", "reading a 3MF model", "libminizip1") {}

  LIMN_IMPORT(unzClose);
  LIMN_IMPORT(unzCloseCurrentFile);
  LIMN_IMPORT(unzGetCurrentFileInfo64);
  LIMN_IMPORT(unzLocateFile);
  LIMN_IMPORT(unzOpen2_64);
  LIMN_IMPORT(unzOpenCurrentFile);
  LIMN_IMPORT(unzReadCurrentFile);
};

struct Cursor {
  std::string_view bytes;
  std::size_t at = 0;
};

zlib_filefunc64_def functions_for(Cursor& cursor) {
  zlib_filefunc64_def functions{};
  functions.opaque = &cursor;
  functions.zopen64_file = [](void* self, const void*, int) { return self; };
  functions.zread_file = [](void* self, void*, void* out, uLong size) -> uLong {
    auto& [bytes, at] = *static_cast<Cursor*>(self);
    const std::size_t count = bytes.copy(static_cast<char*>(out), size, at);
    at += count;
    return count;
  };
  functions.ztell64_file = [](void* self, void*) -> ZPOS64_T { return static_cast<Cursor*>(self)->at; };
  functions.zseek64_file = [](void* self, void*, ZPOS64_T offset, int origin) -> long {
    auto& [bytes, at] = *static_cast<Cursor*>(self);
    offset += origin == ZLIB_FILEFUNC_SEEK_CUR ? at : origin == ZLIB_FILEFUNC_SEEK_END ? bytes.size() : 0;
    if (offset > bytes.size()) return -1;
    at = offset;
    return 0;
  };
  functions.zclose_file = functions.zerror_file = [](void*, void*) { return 0; };
  return functions;
}

[[noreturn]] void fail_damaged() { fail("the archive is cut short or damaged; export or copy it again"); }

}  // namespace

std::optional<std::string> unzipped(std::string_view archive, const std::string& name) {
  static const Minizip minizip;
  Cursor cursor{archive};
  zlib_filefunc64_def functions = functions_for(cursor);
  const std::unique_ptr<void, int (*)(void*)> zip(minizip.unzOpen2_64("", &functions), minizip.unzClose);
  if (!zip) fail_damaged();
  constexpr int kAnyCase = 2;
  if (minizip.unzLocateFile(zip.get(), name.c_str(), kAnyCase) != UNZ_OK) return {};
  unz_file_info64 entry{};
  if (minizip.unzGetCurrentFileInfo64(zip.get(), &entry, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) fail_damaged();
  if ((entry.flag & 1) != 0) fail("the archive is locked with a password; export it without one");
  check_unpacked_size(entry.uncompressed_size, std::min<std::size_t>(entry.compressed_size, archive.size()));
  if (minizip.unzOpenCurrentFile(zip.get()) != UNZ_OK) fail_damaged();
  std::string bytes(entry.uncompressed_size, '\0');
  constexpr std::size_t kBlock = 1 << 30;
  for (std::size_t at = 0; at < bytes.size();) {
    const int count = minizip.unzReadCurrentFile(zip.get(), &bytes[at], std::min(kBlock, bytes.size() - at));
    if (count <= 0) fail_damaged();
    at += count;
  }
  // This compares the checksum.
  if (minizip.unzCloseCurrentFile(zip.get()) != UNZ_OK) fail_damaged();
  return bytes;
}

}  // namespace limn
