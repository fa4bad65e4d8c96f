#include "read/content.hpp"

#include <fmt/core.h>

#include <cstring>

#include "base/words.hpp"

namespace limn {
namespace {

using namespace std::string_view_literals;

struct Impostor {
  std::string_view start;  // In lower case.
  std::string_view what;
  std::string_view fix;
  std::string_view formats{};  // That do start like this, each between spaces.
};

constexpr std::string_view kDownload = "download the file again";
constexpr std::string_view kUnpack = "unpack it first";
constexpr std::string_view kCheck = "check its name";

constexpr auto kImpostors = std::to_array<Impostor>({
    {"version https://git-lfs", "a Git LFS pointer", "fetch the file with 'git lfs pull'"},
    {"404: not found", "a server's error message", kDownload},
    {"not found", "a server's error message", kDownload},
    {R"({"message")", "a server's error message", kDownload},
    {R"({"error")", "a server's error message", kDownload},
    {"pk\3\4", "a zip archive", kUnpack, " 3mf dae zae "},
    {"\x1f\x8b", "a gzip archive", kUnpack},
    {"rar!\x1a", "a RAR archive", kUnpack},
    {"7z\xbc\xaf", "a 7-Zip archive", kUnpack},
    {"\x89png", "a PNG image", kCheck, " png jpg jpeg "},
    {"\xff\xd8\xff", "a JPEG image", kCheck, " png jpg jpeg "},
    {"%pdf-", "a PDF document", kCheck},
    {"{\\rtf", "rich text", "save it as plain text"},
    {"\0\5\x16\7"sv, "macOS's notes on a file", "use the file whose name does not start with '._'"},
});

// The first few lines, in lower case and without a byte-order mark.
std::string opening_of(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 1 << 16);
  return lower_case(start.substr(std::min(start.find_first_not_of("\xef\xbb\xbf \t\r\n"), start.size())));
}

}  // namespace

bool is_binary_stl(std::string_view bytes) {
  constexpr std::size_t kHeader = 84;
  constexpr std::size_t kFacet = 50;
  std::uint32_t facets = 0;
  if (bytes.size() > kHeader) std::memcpy(&facets, &bytes[kHeader - 4], 4);
  return facets > 0 && bytes.size() == kHeader + facets * kFacet;
}

std::string_view model_format_in(std::string_view bytes) {
  if (is_binary_stl(bytes)) return "stl";
  const std::string opening = '\n' + opening_of(bytes);
  using Signs = std::initializer_list<std::pair<std::string_view, std::string_view>>;
  for (const auto& [start, name] : Signs{{"ply", "ply"},
                                         {"gltf", "glb"},
                                         {"{", "gltf"},
                                         {"kaydara fbx", "fbx"},
                                         {"; fbx", "fbx"},
                                         {"iso-10303-21", "step"},
                                         {"solid", "stl"},
                                         {"pk\3\4", "3mf"}}) {
    if (opening.compare(1, start.size(), start) == 0) return name;
  }
  for (const auto& [sign, name] : Signs{{"<collada", "dae"},
                                        {"\noff", "off"},
                                        {"\ncoff", "off"},
                                        {"\nnoff", "off"},
                                        {"\nv ", "obj"},
                                        {"\nv\t", "obj"}}) {
    if (opening.contains(sign)) return name;
  }
  return {};
}

void refuse_impostors(const InputFile& file, std::string_view format, std::string_view wanted) {
  if (is_binary_stl(file.bytes())) return;
  if (file.bytes().find_first_not_of("\0\xef\xbb\xbf \t\r\n"sv) == std::string_view::npos)
    file.fail("the file is empty, but for blanks or zeros; save, export or copy it again");
  const auto refuse = [&](std::string_view what, std::string_view fix) {
    file.fail(fmt::format("this is {}, not {}; {}", what, wanted, fix));
  };
  const std::string opening = opening_of(file.bytes());
  for (const Impostor& impostor : kImpostors) {
    const bool is_right = impostor.formats.contains(fmt::format(" {} ", format));
    if (opening.starts_with(impostor.start) && !is_right) refuse(impostor.what, impostor.fix);
  }
  if (!opening.starts_with('<')) return;
  // Within a model or a drawing, other markup is its own affair.
  const std::size_t own = std::min(opening.find("<collada"), opening.find("<svg"));
  if (std::min(opening.find("<!doctype html"), opening.find("<html")) < own)
    refuse("a web page", "download the raw file that the page shows");
  if (opening.find("<error>") < own) refuse("a server's error message", kDownload);
}

}  // namespace limn
