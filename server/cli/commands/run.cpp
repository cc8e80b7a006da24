#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/analysis/scenario/run_scenario.hpp"
#include "server/analysis/scenario/shot_record.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output/output.hpp"
#include "server/hit_feed/hit_feed.hpp"
#include "server/wire/content.hpp"
#include "server/wire/event_json.hpp"
#include "server/wire/events.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::vector<std::filesystem::path> scenarios;
  bool json = false;
  ContentSource content;
};

void print_events(const Scenario& scenario, ExpectationCheck& check) {
  run_scenario(scenario, [&](std::span<const Event> events, const Battle& battle) {
    check.add(events);
    for (const Event& event : events) print_line(event_json(event, battle));
  });
}

void print_hit_feed(const Scenario& scenario, ExpectationCheck& check) {
  HitFeed feed(to_wire(*scenario.catalog), HitFeed::Misses::include);
  run_scenario(scenario, [&](std::span<const Event> events, const Battle& battle) {
    check.add(events);
    for (const Event& event : events) feed.add(to_wire(event, battle));
    for (const HitFeed::Line& line : feed.take_lines()) {
      const std::string shot = line.shell_id == 0 ? "" : fmt::format("shot {}  ", line.shell_id);
      print_line(fmt::format("{:8.3f} s  {}{}", line.time_s, shot, line.text));
    }
  });
}

ExpectationCheck::Result run_file(const std::filesystem::path& file, const Arguments& arguments) {
  const Scenario scenario = read_scenario_file(file, arguments.content);
  if (!arguments.json && arguments.scenarios.size() > 1) print_line(printable(file.string()));
  ExpectationCheck check(scenario);
  (arguments.json ? print_events : print_hit_feed)(scenario, check);
  return check.result();
}

void declare(Options& options, Arguments& arguments) {
  options.paths({"SCENARIO", "", "One or more .toml files of ships, shots and expectations"},
                arguments.scenarios);
  options.flag("--json", "Print every event as a line of JSON", arguments.json);
  declare_content_dir(options, arguments.content);
  declare_set(options, arguments.content);
}

// An invalid file is reported, and the other files still run.
ExitStatus run(const Arguments& arguments) {
  std::size_t shots = 0;
  std::size_t shots_failed = 0;
  bool unusable = false;
  for (const std::filesystem::path& file : arguments.scenarios) {
    try {
      const ExpectationCheck::Result result = run_file(file, arguments);
      for (const std::string& difference : result.differences) print_message(difference);
      shots += result.shots;
      shots_failed += result.shots_failed;
    } catch (const InputError& error) {
      print_message(fmt::format("broadside: {}", error.what()));
      unusable = true;
    }
  }
  if (shots > 0 && !arguments.json) {
    print_line(fmt::format("Shots as expected: {} of {}", shots - shots_failed, shots));
  }
  if (unusable) return ExitStatus::unusable;
  return shots_failed > 0 ? ExitStatus::failed : ExitStatus::success;
}

}  // namespace

Subcommand run_command() {
  return subcommand("run", "Run scenarios offline, and check what they expect", declare, run);
}

}  // namespace broadside
