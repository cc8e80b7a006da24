#include <fmt/core.h>

#include "server/analysis/run_scenario.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output.hpp"
#include "server/wire/content.hpp"
#include "server/wire/event_json.hpp"
#include "server/wire/events.hpp"
#include "server/wire/hit_feed.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::filesystem::path scenario;
  bool json = false;
  ContentSource content;
};

void print_events(const Scenario& scenario) {
  run_scenario(scenario, [](std::span<const Event> events, const Match& match) {
    for (const Event& event : events) print_line(event_json(event, match));
  });
}

void print_stories(const Scenario& scenario) {
  HitFeed feed(to_wire(*scenario.catalog), HitFeed::Misses::tell);
  run_scenario(scenario, [&feed](std::span<const Event> events, const Match& match) {
    for (const Event& event : events) feed.add(to_wire(event, match));
    for (const HitFeed::Line& line : feed.take_lines()) {
      print_line(fmt::format("{:8.3f} s  shot {}  {}", line.time_s, line.shell_id, line.text));
    }
  });
}

void declare(Options& options, Arguments& arguments) {
  options.path({"SCENARIO", "", "A .toml file of ships and shots"}, arguments.scenario);
  options.flag("--json", "Print every event as a line of JSON", arguments.json);
  declare_content_dir(options, arguments.content);
}

ExitStatus run(const Arguments& arguments) {
  const Scenario scenario = read_scenario_file(arguments.scenario, arguments.content);
  (arguments.json ? print_events : print_stories)(scenario);
  return ExitStatus::success;
}

}  // namespace

Subcommand run_command() {
  return subcommand("run", "Run a scenario offline, and tell what each shell did", declare, run);
}

}  // namespace broadside
