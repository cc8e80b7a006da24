#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "server/cli/commands/commands.hpp"
#include "server/cli/output/output.hpp"

namespace broadside {
namespace {

ExitStatus give_up(const char* message) {
  std::fflush(stdout);  // So that on a terminal the message comes last.
  std::fprintf(stderr, "broadside: %s\n", message);
  return ExitStatus::unusable;
}

ExitStatus run_program(int argc, const char* const* argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails like any other.
  try {
    const ExitStatus status = run_command_line(all_commands(), argc, argv);
    flush_output();
    return status;
  } catch (const std::bad_alloc&) {
    return give_up("out of memory");
  } catch (const std::exception& error) {
    return give_up(error.what());
  }
}

}  // namespace
}  // namespace broadside

int main(int argc, char** argv) { return static_cast<int>(broadside::run_program(argc, argv)); }
