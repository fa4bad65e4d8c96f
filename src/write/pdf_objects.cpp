#include "write/pdf_objects.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace limn {

std::string pdf_stream(std::string_view entries, std::string_view bytes) {
  // The usual level takes nearly twice as long, to save 3%.
  constexpr int kLevel = 5;
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                bytes.size(), kLevel) != Z_OK) {
    throw std::bad_alloc();
  }
  return fmt::format("<<{}/Filter/FlateDecode/Length {}>>\nstream\n{}\nendstream", entries, size,
                     std::string_view(packed.data(), size));
}

std::string PdfObjects::add(std::string object) {
  objects_.push_back(std::move(object));
  return fmt::format("{} 0 R", objects_.size());
}

std::string PdfObjects::after_next() const { return fmt::format("{} 0 R", objects_.size() + 2); }

std::string PdfObjects::with_root(std::string_view catalog, std::string_view info) const {
  // The second line tells programs that the file is binary.
  std::string file = "%PDF-1.4\n%\xe2\xe3\xcf\xd3\n";
  std::string table = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects_.size() + 1);
  for (std::size_t i = 0; i < objects_.size(); ++i) {
    table += fmt::format("{:010} 00000 n \n", file.size());
    file.append(fmt::format("{} 0 obj\n", i + 1)).append(objects_[i]).append("\nendobj\n");
  }
  file += fmt::format("{}trailer\n<</Size {}/Root {}/Info {}>>\nstartxref\n{}\n%%EOF\n", table, objects_.size() + 1,
                      catalog, info, file.size());
  return file;
}

}  // namespace limn
