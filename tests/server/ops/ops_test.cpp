#include <array>
#include <cstdlib>

#include <gmock/gmock.h>
#include <unistd.h>

#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "server/ops/admin.hpp"
#include "server/ops/config.hpp"
#include "server/ops/config_keys.hpp"
#include "server/ops/metrics.hpp"
#include "server/ops/server_log.hpp"
#include "tests/server/host/test_content.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside {
namespace {

using testing::HasSubstr;

std::string complaint_about(std::string_view text, const Catalog& catalog = *test::test_catalog()) {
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
    access = { directors = "nobody", spectators = "anyone", audience = "eu-1" }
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
  const HostSettings host = host_settings(config, *test::test_catalog());
  EXPECT_EQ(config.content.content_dir, directory.path() / "mine");
  EXPECT_EQ(config.game.bind, "::1");
  EXPECT_EQ(config.log.level, LogLevel::warning);
  EXPECT_EQ(host.directors, Allowed::nobody);
  EXPECT_EQ(host.spectators, Allowed::anyone);
  EXPECT_EQ(host.audience, "eu-1");
  const MatchPlan& plan = host.match;
  EXPECT_THAT(plan.ships, testing::ElementsAre(1, 0));
  EXPECT_EQ(std::tuple(*plan.battle.map, plan.bots, plan.battle.fog_of_war, plan.allows_spectators),
            std::tuple(1U, true, false, false));
  EXPECT_EQ(std::tuple(config.game.port, *config.network_threads, plan.seats, plan.duration_s,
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

std::string complaint_about_variables(const std::vector<std::string>& variables) {
  try {
    read_config({}, overrides_in(variables));
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::vector<std::string> prefixed(std::vector<std::string> variables) {
  for (std::string& variable : variables) variable.insert(0, "BROADSIDE_");
  return variables;
}

TEST(Config, VariablesReachTheirSettingsOverTheFile) {
  const test::ScratchDir directory;
  const auto file = directory.write("a.toml", "drain_s = 99\n[log]\nfile = 'log'\nold_files = 99");
  const Config config = read_config(file, overrides_in(prefixed({"DATA_DIR=2026",
                                                                 "DRAIN_S=1.5",
                                                                 "NETWORK_BIND=::",
                                                                 "WEB_PORT= 2\r",
                                                                 "WEB_HOSTS=a.test, b.test",
                                                                 "WEB_ORIGINS=*",
                                                                 "ADMIN_BIND=::1",
                                                                 "ADMIN_PORT=3",
                                                                 "ADMIN_HOSTS=c.test",
                                                                 "TLS_KEY_FILE=k",
                                                                 "TLS_CERTIFICATE_FILE=c",
                                                                 "ACCESS_SECRET_FILE=s",
                                                                 "ACCESS_OPEN=True",
                                                                 "RETENTION_DAYS=4",
                                                                 "RETENTION_GIGABYTES=5",
                                                                 "LOG_FORMAT=json",
                                                                 "LOG_FILE_BYTES=6e3",
                                                                 "LOG_OLD_FILES=7",
                                                                 "LOG_FILE=",
                                                                 "LIMITS_CONNECTIONS=8",
                                                                 "LIMITS_CONNECTIONS_PER_ADDRESS=9",
                                                                 "LIMITS_HANDSHAKE_S=10",
                                                                 "LIMITS_IDLE_S=11",
                                                                 "LIMITS_MESSAGES_PER_S=12",
                                                                 "LIMITS_RESUME_S=13",
                                                                 "LIMITS_RESUMES_PER_MINUTE=14",
                                                                 "MATCH_CONSTANTS_FRAGMENTS=15",
                                                                 "MATCH_SEED=9007199254740993"})));
  const HostLimits& limits = config.host.limits;
  EXPECT_EQ(std::tuple(config.drain_s, config.web.port, config.admin.port, *config.retention.days,
                       *config.retention.gigabytes, config.log.file_bytes, config.log.old_files,
                       config.connections, config.connections_per_address, config.handshake_s),
            std::tuple(1.5, 2, 3, 4, 5, 6000U, 7U, 8U, 9U, 10));
  EXPECT_EQ(
      std::tuple(limits.idle_s, limits.messages_per_s, limits.resume_s, limits.resumes_per_minute,
                 config.host.match.battle.rules.fragments, *config.seed),
      std::tuple(11, 12, 13, 14, 15, 9007199254740993U));
  EXPECT_THAT((std::vector<std::string>{
                  *config.data_dir, *config.key_file, *config.certificate_file, *config.secret_file,
                  *config.log.file, config.web.bind, config.admin.bind, config.web.hosts.at(1),
                  config.web.origins.at(0), config.admin.hosts.at(0)}),
              testing::ElementsAre("2026", "k", "c", "s", (directory.path() / "log").string(),
                                   "::", "::1", "b.test", "*", "c.test"));
  EXPECT_TRUE(config.is_open);
  EXPECT_EQ(config.log.format, LogFormat::json);
}

TEST(Config, EveryKeyIsReadAndDescribed) {
  const std::string manual = read_file(BROADSIDE_SOURCE_DIR "/docs/server.md", 1 << 20);
  for (const ConfigKey& key : config_keys()) {
    const std::string variable = variable_for(key.name);
    std::string_view name = key.name;
    if (name.starts_with("limits.")) name.remove_prefix(name.find('.') + 1);
    EXPECT_THAT(manual, HasSubstr("\n| `" + std::string(name) + "` |"));

    const auto wrong = key.kind == TomlOverride::Kind::plain ? TomlOverride::Kind::text
                                                             : TomlOverride::Kind::plain;
    EXPECT_THAT(
        [&] {
          read_config({}, {{std::string(key.name), wrong, "1", variable}});
        },
        testing::ThrowsMessage<InputError>(testing::StartsWith(variable + ": ")));
  }
}

TEST(Config, AVariableThatIsMeantAsAKeyIsNeverPassedOver) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"NETWORK_PROT=1", "\"BROADSIDE_NETWORK_PORT\""},
      {"NETWROK_PORT=1", "\"BROADSIDE_NETWORK_PORT\""},
      {"PORT=7500", "\"BROADSIDE_NETWORK_PORT\""},
      {"LIMIT_MATCHES=1", "\"BROADSIDE_LIMITS_MATCHES\""},
      {"DATADIR=d", "\"BROADSIDE_DATA_DIR\""},
      {"SECRT=hush", "\"BROADSIDE_SECRET\""},
      {"SERCET=hush", "\"BROADSIDE_SECRET\""},
      {"SECRETS=hush", "\"BROADSIDE_SECRET\""},
      {"SECRET_FILE=hush", "\"BROADSIDE_ACCESS_SECRET_FILE\""},
      {"MATCH_CONSTANTS_FRAGMENT=1", "\"fragments\""},
      {"MATCH_BOTS=yes", "true or false"},
      {"NETWORK_PORT=80 80", "65535"},
  };
  for (const auto& [variable, hint] : cases) {
    EXPECT_THAT(complaint_about_variables(prefixed({variable})),
                testing::AllOf(HasSubstr("BROADSIDE_" + variable.substr(0, variable.find('='))),
                               HasSubstr(hint), testing::Not(HasSubstr("hush"))));
  }
}

TEST(Config, VariablesOfOtherProgramsAreLeftAlone) {
  EXPECT_THAT(overrides_in(prefixed(
                  {"SERVICE_HOST=10.0.0.1", "SERVICE_PORT_GAME=7400", "PORT=tcp://10.0.0.1:7400",
                   "PORT_7400_TCP_ADDR=10.0.0.1", "ADMIN_PORT=tcp://10.0.0.1:7402",
                   "ADMIN_SERVICE_PORT=7402", "WEB_PORT_7401_TCP=tcp://10.0.0.1:7401", "TRIALS=5",
                   "MESH_CORPUS=m", "PROGRAM=p", "TOKEN=t", "SECRET=s", "VERSION=1", "=1"})),
              testing::IsEmpty());
}

TEST(Config, ASecretInTheFileIsRefusedAndNotRepeated) {
  for (const char* text :
       {"[access]\nsecret = 'hush'", "secret = 'hush'", "[access]\nsecret = hush"}) {
    EXPECT_THAT(complaint_about(text),
                testing::AllOf(HasSubstr("server.toml:"), testing::Not(HasSubstr("hush"))));
  }
}

TEST(Config, AReloadKeepsWhatOnlyARestartCanChange) {
  const Config running;
  Config fresh =
      read_config({}, overrides_in(prefixed({"NETWORK_BIND=::", "DATA_DIR=d", "DRAIN_S=1",
                                             "TLS_KEY_FILE=k", "TLS_CERTIFICATE_FILE=k"})));
  EXPECT_THAT(restore_restart_only_keys(fresh, running),
              testing::ElementsAre("data_dir", "network.bind", "web.bind", "tls.certificate_file",
                                   "tls.key_file"));
  EXPECT_THAT(restore_restart_only_keys(fresh, running), testing::IsEmpty());
  EXPECT_EQ(fresh.drain_s, 1);
}

TEST(Admin, AServerWhoseTicksHaveStoppedIsNeitherHealthyNorReady) {
  const auto statuses = [](const HostStatus& host) {
    return std::pair(health_page(host).status, readiness_page(host).status);
  };
  EXPECT_EQ(statuses({.is_ticking = false}), std::pair(503U, 503U));
  EXPECT_EQ(statuses({.is_ticking = true, .is_draining = true}), std::pair(200U, 503U));
  EXPECT_EQ(statuses({.is_ticking = true, .is_full = true}), std::pair(200U, 200U));
}

TEST(Metrics, WhatIsCountedIsOnThePage) {
  Metrics metrics;
  metrics.count(Counter::ticks, 2);
  metrics.count(Counter::ticks, 3);
  metrics.count(Counter::journal_failures, 7);
  metrics.record_tick(0.5, 0.002);
  metrics.record_close("too_slow");
  const std::string page = metrics.page({.host = {.clients = 11}, .unrecorded_matches = 13});
  for (const std::string line :
       {"ticks_total 5", "tick_overruns_total 0", "recording_failures_total 7", "clients 11",
        "unrecorded_matches 13", "closes_total{reason=\"too_slow\"} 1",
        "closes_total{reason=\"idle\"} 0", "tick_duration_seconds_bucket{le=\"0.25\"} 0",
        "tick_duration_seconds_bucket{le=\"1\"} 1",
        "tick_lateness_seconds_bucket{le=\"0.25\"} 1"}) {
    EXPECT_THAT(page, HasSubstr("\nbroadside_" + line + '\n'));
  }
}

TEST(Config, DefaultsAreSafeAndFitASlowTick) {
  const test::ScratchDir directory;
  const Config config = read_config(
      directory.write("a.toml", "match = { tick_hz = 5, ships = ['barge'], map = 'pond' }"));
  EXPECT_EQ(config.game.bind, "127.0.0.1");
  EXPECT_EQ(config.host.directors, Allowed::loopback);
  EXPECT_EQ(config.host.match.flush_hz, 5);
  const auto catalog = test::test_catalog();
  EXPECT_NE(host_settings(config, *catalog).match.battle.seed,
            host_settings(config, *catalog).match.battle.seed);
}

TEST(Config, TheKeysOfPhasesAndModesReachThePlan) {
  const MatchPlan plan =
      read_config({}, overrides_in(prefixed({"MATCH_MODE=Domination", "MATCH_PLAYERS_TO_START=2",
                                             "MATCH_WAIT_S=3", "MATCH_COUNTDOWN_S=4",
                                             "MATCH_JOIN_S=5", "MATCH_FORFEIT_S=6"})))
          .host.match;
  EXPECT_EQ(plan.mode, "domination");
  EXPECT_EQ(
      std::tuple(plan.players_to_start, plan.wait_s, plan.countdown_s, plan.join_s, plan.forfeit_s),
      std::tuple(2U, 3, 4, 5, 6));
}

TEST(Config, AnOpenServerHasNoDirectorsUnlessItSaysSo) {
  const auto host_with = [](const std::vector<std::string>& variables) {
    return read_config({}, overrides_in(prefixed(variables))).host;
  };
  EXPECT_EQ(host_with({"ACCESS_OPEN=true"}).directors, Allowed::nobody);
  EXPECT_EQ(host_with({"ACCESS_OPEN=true"}).spectators, Allowed::loopback);
  EXPECT_EQ(host_with({"ACCESS_OPEN=false"}).directors, Allowed::loopback);
  EXPECT_EQ(host_with({"ACCESS_DIRECTORS=loopback", "ACCESS_OPEN=true"}).directors,
            Allowed::loopback);
}

TEST(Config, AMistakeIsToldWithItsLineAndItsCure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[network]\nprot = 1", "port"},
      {"[network]\nport = 70000", "65535"},
      {"[network]\nbind = 'harbor'", "IP address"},
      {"[match]\ntick_hz = 1000", "240"},
      {"[match]\nmode = 'dominaton'", "did you mean \"domination\""},
      {"[match]\nplayers_to_start = 25", "24"},
      {"[match]\nmode = 'domination'\nmap = 'isles'\nships = ['scout']", "add a [[zone]]"},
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
  for (const auto& [text, hint] : cases) {
    EXPECT_THAT(complaint_about(text), testing::AllOf(HasSubstr("server.toml:2"), HasSubstr(hint)));
  }
}

TEST(Config, AShipThatCouldNeverFireIsRefused) {
  Catalog catalog = *test::test_catalog();
  catalog.shell_types[0].figures.clear();
  EXPECT_THAT(complaint_about("match.ships = ['barge']", catalog), HasSubstr("no [arcade] table"));
}

TEST(ServerLog, ALineNamesItsSubjectAndStaysOneLine) {
  testing::internal::CaptureStderr();
  {
    ServerLog log({});
    log.write(LogLevel::debug, {}, "hidden");
    log.write(LogLevel::warning, {3, 17}, "{} %v\nforged");
  }
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::MatchesRegex("[-0-9]+T[:.0-9]+Z warning match 3: client 17: "
                                    "\\{\\} %v\\\\nforged\n"));
}

TEST(ServerLog, JsonHoldsAnyBytesAndAFileIsRotated) {
  const test::ScratchDir directory;
  {
    ServerLog log({.format = LogFormat::json,
                   .file = directory.path() / "a.log",
                   .file_bytes = 4096,
                   .old_files = 2});
    for (int line = 0; line < 500; ++line) log.write(LogLevel::info, {}, "one more line");
    log.write(LogLevel::error, {3, 17}, "\"\xff\n");
  }
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(directory.path())) {
    names.push_back(file.path().filename());
    EXPECT_LE(file.file_size(), 4096U);
  }
  EXPECT_THAT(names, testing::UnorderedElementsAre("a.log", "a.1.log", "a.2.log"));
  EXPECT_THAT(
      read_file(directory.path() / "a.log", 4096),
      testing::EndsWith(R"(Z","level":"error","match_id":3,"client_id":17,"message":"\"\\xff\\n"})"
                        "\n"));
}

TEST(ServerLog, ALineThatTheFileRefusesGoesToStandardError) {
  const test::ScratchDir directory;
  std::filesystem::create_symlink("/dev/full", directory.path() / "a.log");
  testing::internal::CaptureStderr();
  ServerLog({.file = directory.path() / "a.log"}).write(LogLevel::error, {}, "the disk is full");
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("error the disk is full"));
}

[[noreturn]] void log_into_a_pipe_that_nobody_reads() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0 || dup2(ends[1], STDERR_FILENO) < 0) std::abort();
  {
    ServerLog log({});
    for (int line = 0; line < 50'000; ++line) log.write(LogLevel::info, {}, "one more line");
    if (log.lines_dropped() == 0) std::abort();
  }
  std::exit(0);
}

TEST(ServerLog, AFullPipeHoldsUpNeitherTheWriterNorTheExit) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // Other tests leave Embree's threads behind.
  EXPECT_EXIT(log_into_a_pipe_that_nobody_reads(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace broadside
