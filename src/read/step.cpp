#include "read/guarded.hpp"
#include "read/models.hpp"
#include "read/step_plugin.hpp"
#include "system/shared_library.hpp"

namespace limn {
namespace {

// Empty in a build without STEP.
constexpr std::string_view kPlugin = LIMN_STEP_PLUGIN;

struct Plugin : SharedLibrary {
  Plugin()
      : SharedLibrary(plugin_path(kPlugin).c_str(), "reading a STEP model",
                      "libocct-data-exchange-7.6, and limn with its plug-in") {}

  LIMN_IMPORT(limn_read_step);
};

}  // namespace

MeshData read_step(const InputFile& file, const OnFile& on_file) {
  if (kPlugin.empty())
    file.fail("this limn was built without STEP; build it with -DLIMN_STEP=ON, or export the model as 3MF or STL");
  const std::string_view text = file.text();
  if (!text.contains("ISO-10303-21")) file.fail("it does not start with 'ISO-10303-21', so it is not a STEP model");
  if (text.rfind("END-ISO-10303-21") == std::string_view::npos) {
    file.fail("the file ends before 'END-ISO-10303-21'; it is cut short, so export or copy it again");
  }
  static const Plugin plugin;
  return read_guarded(file, on_file, {.seconds = 120, .seconds_a_megabyte = 60}, [&](const OnFile& on_other) {
    Assembly assembly;
    plugin.limn_read_step(text, file.path(), on_other, assembly);
    return assembly;
  });
}

}  // namespace limn
