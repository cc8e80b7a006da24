#include "server/cli/serving/state_dir.hpp"

#include <cstdlib>

#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include "common/text.hpp"
#include "server/journal/disk/real_disk.hpp"

namespace broadside {
namespace {

// The XDG Base Directory Specification ignores a relative path.
std::optional<std::filesystem::path> absolute_path_in(const char* variable) {
  const char* const value = std::getenv(variable);
  if (value == nullptr || value[0] != '/') return std::nullopt;
  return value;
}

std::filesystem::path home_dir() {
  if (const auto home = absolute_path_in("HOME")) return *home;
  const passwd* const user = ::getpwuid(::geteuid());
  return user != nullptr ? user->pw_dir : "/";
}

}  // namespace

std::optional<std::filesystem::path> state_dir_for(const Config& config) {
  if (config.data_dir || config.game.port == 0) return std::nullopt;
  const auto given = absolute_path_in("XDG_STATE_HOME");
  return (given ? *given : home_dir() / ".local/state") / "broadside" /
         fmt::format("{}-{}", config.game.bind, config.game.port);
}

std::unique_ptr<Disk> open_state_dir(const std::filesystem::path& dir, const Config& config,
                                     Log& log) {
  try {
    return open_data_dir(dir);
  } catch (const DirectoryInUse&) {
    config.refuse("network.port",
                  fmt::format("another server has port {} of {}, and keeps its matches in {}; stop "
                              "it, choose another port (network.port), or set data_dir",
                              config.game.port, config.game.bind, printable(dir.string())));
  } catch (const DiskError& error) {
    log.write(LogLevel::error, {},
              fmt::format("matches are not recorded, and will not survive a restart: {}; set "
                          "data_dir or XDG_STATE_HOME to a directory that this user can write",
                          error.what()));
    return nullptr;
  }
}

}  // namespace broadside
