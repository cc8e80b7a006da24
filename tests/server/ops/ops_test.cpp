#include <array>
#include <cstdlib>

#include <gmock/gmock.h>
#include <unistd.h>

#include "armor_meshes/input_error.hpp"
#include "server/ops/config.hpp"
#include "server/ops/console_log.hpp"
#include "tests/server/host/harbor.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside {
namespace {

using testing::HasSubstr;

std::string complaint_about(std::string_view text,
                            const Catalog& catalog = *test::harbor_catalog()) {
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
    access = { directors = "nobody" }
    log = { level = "warning" }
    [match]
    map = "isles"
    ships = ["scout", "barge"]
    seats = 3
    duration_s = 400
    bots = true
    fog_of_war = false
    allows_spectators = false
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
    mesh_triangles = 20
    matches_per_client = 21
    seats_per_match = 22
    directors_per_match = 23
    ships_per_match = 2400
    director_frame_bytes = 2500
    step_ticks = 26
    note_bytes = 27
    queries_per_s = 28
    burst_bytes = 290000)"));
  const HostSettings host = host_settings(config, *test::harbor_catalog());
  EXPECT_EQ(config.content.content_dir, directory.path() / "mine");
  EXPECT_EQ(config.bind, "::1");
  EXPECT_EQ(config.log_level, LogLevel::warning);
  EXPECT_EQ(host.directors, Directors::nobody);
  const MatchPlan& plan = host.match;
  EXPECT_THAT(plan.ships, testing::ElementsAre(1, 0));
  EXPECT_EQ(std::tuple(*plan.battle.map, plan.bots, plan.battle.fog_of_war, plan.allows_spectators),
            std::tuple(1U, true, false, false));
  EXPECT_EQ(std::tuple(config.port, *config.network_threads, plan.seats, plan.duration_s,
                       plan.battle.time_scale, plan.battle.seed, plan.battle.tick_hz, plan.flush_hz,
                       plan.abandoned_after_s, *config.match_threads),
            std::tuple(1, 2U, 3U, 400, 5, 6U, 70, 8, 9, 10U));
  const HostLimits& limits = host.limits;
  EXPECT_EQ(std::tuple(limits.matches, limits.spectators_per_match, plan.battle.shells_max,
                       limits.frame_bytes, limits.orders_per_tick, limits.outbox_bytes,
                       config.stall_s, limits.hello_s, config.content.mesh_limits.bytes_max,
                       config.content.mesh_limits.triangles_max),
            std::tuple(11U, 12U, 13U, 1400U, 15U, 160000U, 17, 18, 19U, 20U));
  EXPECT_EQ(
      std::tuple(limits.matches_per_client, limits.seats_per_match, limits.directors_per_match,
                 plan.battle.ships_max, limits.director_frame_bytes, limits.step_ticks,
                 limits.note_bytes, limits.queries_per_s, limits.burst_bytes),
      std::tuple(21U, 22U, 23U, 2400U, 2500U, 26U, 27U, 28, 290000U));
}

TEST(Config, DefaultsAreSafeAndFitASlowTick) {
  const test::ScratchDir directory;
  const Config config = read_config(
      directory.write("a.toml", "match = { tick_hz = 5, ships = ['barge'], map = 'pond' }"));
  EXPECT_EQ(config.bind, "127.0.0.1");
  EXPECT_EQ(config.host.directors, Directors::loopback);
  EXPECT_EQ(config.host.match.flush_hz, 5);
  const auto catalog = test::harbor_catalog();
  EXPECT_NE(host_settings(config, *catalog).match.battle.seed,
            host_settings(config, *catalog).match.battle.seed);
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
      {"[match]\nships = ['barge', 'brage']", "one of: barge"},
      {"[match]\nships = []", "120"},
      {"[match]\nmap = 'lake'\nships = ['barge']", "one of: pond"},
      {"[match]\nseats = 9\n[limits]\nseats_per_match = 8", "8"},
      {"[access]\ndirectors = 'all'", "anyone"},
      {"[limits]\nmatches = 0", "100000"},
      {"[log]\nlevel = 'loud'", "warning"},
  };
  for (const auto& [text, cure] : cases) {
    EXPECT_THAT(complaint_about(text), testing::AllOf(HasSubstr("server.toml:2"), HasSubstr(cure)));
  }
}

TEST(Config, AShipThatCouldNeverFireIsRefused) {
  Catalog catalog = *test::harbor_catalog();
  catalog.shell_types[0].figures.clear();
  EXPECT_THAT(complaint_about("match.ships = ['barge']", catalog), HasSubstr("no [arcade] table"));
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
