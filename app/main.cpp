#include <fmt/core.h>
#include <malloc.h>
#include <sys/mman.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>

#include "command.hpp"
#include "progress.hpp"

namespace limn::app {
namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

constexpr const char* kExamples = R"(Examples:
  limn render part.stl -o part.svg --style outline
  limn render scene.yaml -o frame-%04d.png
  limn view part.stl
  limn info part.stl

Run 'limn render --help' for the options. Exit status: 0 done, 1 bad input or a failed write, 2 bad usage.)";

void add(CLI::App& app, const Option& option) {
  if (option.shape.empty()) {
    app.add_flag_callback(option.name, [&] { option.take(""); }, option.help);
    return;
  }
  const auto take = [&](const std::string& text) {
    try {
      option.take(text);
    } catch (const Error& error) {
      throw UsageError(fmt::format("{}: {}", option.name, error.what()));
    }
  };
  app.add_option_function<std::string>(option.name, take, option.help)
      ->type_name(option.shape)
      ->required(option.required)
      ->trigger_on_parse(option.repeats);
}

// Fresh pages can cost a quarter of a job. So freed memory is kept for reuse, and the heap starts in huge pages.
void tune_memory() {
#ifdef __GLIBC__
  constexpr int kHeap = 64 << 20;
  constexpr std::uintptr_t kPage = 4096;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, 4 * kHeap);
  const std::unique_ptr<void, void (*)(void*)> heap(std::aligned_alloc(kPage, kHeap), std::free);
  if (heap) madvise(heap.get(), kHeap, MADV_HUGEPAGE);
  // Past that heap, large blocks are mapped as usual, or the gaps that they leave would add to the peak.
  mallopt(M_MMAP_MAX, 65'536);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

int run(int argc, char** argv) {
  CLI::App app(fmt::format("limn {}.", kSummary), "limn");
  app.footer(kExamples)->set_version_flag("--version", "limn " LIMN_VERSION);
  app.require_subcommand(0, 1);
  const std::vector<Command> all = commands();
  for (const Command& command : all) {
    CLI::App& added =
        *app.add_subcommand(command.name, command.summary)->footer(command.examples)->callback(command.run);
    for (const Option& option : command.options) add(added, option);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    if (app.get_subcommands().empty() && argc > 1 && std::filesystem::path(argv[1]).has_extension())
      throw UsageError(
          fmt::format("say what to do with it: 'limn view {0}', or 'limn render {0} -o out.png'", argv[1]));
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    throw UsageError(fmt::format("{}; see 'limn {}--help'", error.what(), command));
  }
  if (!app.get_subcommands().empty()) return 0;
  std::fputs(app.help().c_str(), stderr);
  return kBadUsage;
}

int complain(std::string cause, int status) {
  // A stranger's scene chooses the names of files, and a terminal obeys control characters.
  std::ranges::replace_if(cause, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 127; }, '?');
  std::fprintf(stderr, "limn: %s\n", cause.c_str());
  return status;
}

}  // namespace
}  // namespace limn::app

int main(int argc, char** argv) {
  using namespace limn::app;
  tune_memory();
  // A closed pipe or a file-size limit then fails the write, which is reported and cleaned up.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = run(argc, argv);
    return std::fflush(stdout) == 0 ? status : complain("cannot write to standard output", kBadInput);
  } catch (const UsageError& error) {
    return complain(error.what(), kBadUsage);
  } catch (const std::bad_alloc&) {
    return complain("there is not enough memory; try a smaller --size or a simpler model", kBadInput);
  } catch (const std::exception& error) {
    return complain(error.what(), kBadInput);
  }
}
