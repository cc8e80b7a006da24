#include <array>
#include <cstdlib>

#include <gmock/gmock.h>
#include <unistd.h>

#include "armor_meshes/input_error.hpp"
#include "server/ops/config.hpp"
#include "server/ops/console_log.hpp"
#include "tests/server/wire/barge.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside {
namespace {

using testing::HasSubstr;

std::string complaint_about(std::string_view text,
                            const Catalog& catalog = *test::barge_catalog()) {
  const test::ScratchDir directory;
  try {
    host_settings(read_config(directory.write("server.toml", text)), catalog);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Config, EveryKeyReachesItsSetting) {
  const test::ScratchDir directory;
  directory.write("mine/ships/.keep", "");
  const Config config = read_config(directory.write("server.toml", R"(
    content_dir = "mine"
    network = { bind = "::1", port = 1, threads = 2 }
    log = { level = "warning" }
    [match]
    ship = "barge"
    seats = 3
    spawn_distance_m = 400
    rules = "arcade"
    time_scale = 5
    seed = 6
    tick_hz = 70
    flush_hz = 8
    abandoned_after_s = 9
    threads = 10
    [limits]
    matches = 11
    spectators_per_match = 12
    shells_per_match = 13
    frame_bytes = 1400
    orders_per_tick = 15
    outbox_bytes = 160000
    stall_s = 17
    hello_s = 18
    mesh_bytes = 19
    mesh_triangles = 20)"));
  const HostSettings host = host_settings(config, *test::barge_catalog());
  EXPECT_EQ(config.content.content_dir, directory.path() / "mine");
  EXPECT_EQ(config.bind, "::1");
  EXPECT_EQ(config.log_level, LogLevel::warning);
  EXPECT_EQ(std::tuple(config.port, *config.network_threads, host.seats, host.spawn_distance_m,
                       host.match.time_scale, host.match.seed, host.match.tick_hz, host.flush_hz,
                       host.abandoned_after_s, *config.match_threads),
            std::tuple(1, 2U, 3U, 400, 5, 6U, 70, 8, 9, 10U));
  const HostLimits& limits = host.limits;
  EXPECT_EQ(std::tuple(limits.matches, limits.spectators_per_match, host.match.shells_max,
                       limits.frame_bytes, limits.orders_per_tick, limits.outbox_bytes,
                       config.stall_s, limits.hello_s, config.content.mesh_limits.bytes_max,
                       config.content.mesh_limits.triangles_max),
            std::tuple(11U, 12U, 13U, 1400U, 15U, 160000U, 17, 18, 19U, 20U));
}

TEST(Config, DefaultsAreSafeAndFitASlowTick) {
  const test::ScratchDir directory;
  const Config config =
      read_config(directory.write("a.toml", "match = { tick_hz = 5, ship = 'barge' }"));
  EXPECT_EQ(config.bind, "127.0.0.1");
  EXPECT_EQ(config.host.flush_hz, 5);
  const auto catalog = test::barge_catalog();
  EXPECT_NE(host_settings(config, *catalog).match.seed, host_settings(config, *catalog).match.seed);
}

TEST(Config, AMistakeIsToldWithItsLineAndItsCure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[network]\nprot = 1", "port"},
      {"[network]\nport = 70000", "65535"},
      {"[network]\nbind = 'harbor'", "IP address"},
      {"[match]\ntick_hz = 1000", "240"},
      {"[match]\nflush_hz = 31", "30"},
      {"[match]\ntime_scale = nan", "0.1"},
      {"[match]\nrules = 'chess'", "arcade"},
      {"[match]\nship = 'brage'", "one of: barge"},
      {"[limits]\nmatches = 0", "100000"},
      {"[log]\nlevel = 'loud'", "warning"},
  };
  for (const auto& [text, cure] : cases) {
    EXPECT_THAT(complaint_about(text), testing::AllOf(HasSubstr("server.toml:2"), HasSubstr(cure)));
  }
}

TEST(Config, AShipThatCouldNeverFireIsRefused) {
  Catalog catalog = *test::barge_catalog();
  catalog.shell_types[0].figures.clear();
  EXPECT_THAT(complaint_about("match.ship = 'barge'", catalog), HasSubstr("no [arcade] table"));
}

TEST(ConsoleLog, ALineNamesItsSubjectAndStaysOneLine) {
  testing::internal::CaptureStderr();
  {
    ConsoleLog log(LogLevel::info);
    log.write(LogLevel::debug, {}, "hidden");
    log.write(LogLevel::warning, {3, 17}, "{} %v\nforged");
  }
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::MatchesRegex("[-0-9]+T[:.0-9]+Z warning match 3: client 17: "
                                    "\\{\\} %v\\\\nforged\n"));
}

[[noreturn]] void log_into_a_pipe_that_nobody_reads() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0 || dup2(ends[1], STDERR_FILENO) < 0) std::abort();
  {
    ConsoleLog log(LogLevel::info);
    for (int line = 0; line < 50'000; ++line) log.write(LogLevel::info, {}, "one more line");
  }
  std::exit(0);
}

TEST(ConsoleLog, AFullPipeHoldsUpNeitherTheWriterNorTheExit) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // Other tests leave Embree's threads behind.
  EXPECT_EXIT(log_into_a_pipe_that_nobody_reads(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace broadside
