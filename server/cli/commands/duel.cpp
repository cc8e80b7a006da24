#include "server/duel/duel.hpp"

#include <array>
#include <atomic>
#include <limits>

#include <fmt/format.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/base/system_clock.hpp"
#include "server/battle/modes/mode.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output/output.hpp"
#include "server/cli/output/progress_bar.hpp"
#include "server/cli/tool_options.hpp"
#include "server/content/rules_table.hpp"
#include "server/duel/report.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "server/net/task_pool.hpp"
#include "server/ops/config.hpp"
#include "server/ops/process.hpp"

namespace broadside {
namespace {

constexpr std::uint32_t default_matches = 20;
constexpr std::size_t team_ships_max = seats_max / team_count;

struct Arguments {
  std::array<std::string, team_count> teams;
  std::optional<std::uint32_t> matches;
  std::string map = Config{}.map.text;
  std::string mode = Duel{}.mode;
  std::string rules{default_rules().ruleset->name};
  std::uint32_t seed = 1;
  std::optional<unsigned> threads;
  std::optional<std::filesystem::path> data_dir;
  bool json = false;
  bool events = false;
  ContentSource content;
};

void declare(Options& options, Arguments& arguments) {
  options.text({"TEAM1", "", "Names of ships, or paths of .toml files, such as iowa,fletcher"},
               arguments.teams[0]);
  options.text({"TEAM2", "", "The ships of the other team"}, arguments.teams[1]);
  options.number(
      {"--matches", "N", fmt::format("By default {}, or 1 with --events", default_matches)},
      arguments.matches, 1, 1e6);
  options.text({"--map", "M", "A map's name, or the path of its .toml file"}, arguments.map);
  options.choice({"--mode", "M", "The game mode"}, arguments.mode, mode_names());
  options.choice({"--rules", "R", "The ruleset"}, arguments.rules, ruleset_names());
  options.number({"--seed", "N", "The seed of the first match; each later one has the next"},
                 arguments.seed, 0, std::numeric_limits<std::uint32_t>::max());
  declare_threads(options, arguments.threads);
  options.text({"--data-dir", "DIR", "Record each match in DIR/replays, as a server does"},
               arguments.data_dir);
  options.flag("--json", "Print the figures as one line of JSON", arguments.json);
  options.flag("--events", "Print every event as a line of JSON", arguments.events);
  options.excludes("--json");
  declare_content_dir(options, arguments.content);
  declare_set(options, arguments.content);
}

std::vector<std::uint32_t> load_fleet(std::string_view list, const Rules& rules, Library& library) {
  const std::vector<std::string_view> names = split_at_commas(list);
  if (names.size() > team_ships_max) {
    throw InputError(fmt::format("a team has at most {} ships, and one of these has {}",
                                 team_ships_max, names.size()));
  }
  std::vector<std::uint32_t> fleet;
  for (const std::string_view name : names) {
    if (trimmed(name).empty()) {
      throw InputError(fmt::format("the team {} lacks a ship's name; write it as in iowa,fletcher",
                                   in_quotes(list)));
    }
    fleet.push_back(library.add_ship(trimmed(name)));
    const ShipClass& ship = library.catalog().ship_classes[fleet.back()];
    if (ship.batteries.empty()) {
      throw InputError(fmt::format("the ship {} has no weapons; give it a table under [batteries]",
                                   in_quotes(ship.name)));
    }
    for (const Battery& battery : ship.batteries) {
      if (battery.kind == BatteryKind::tubes) continue;
      library.require_figures(battery.shell_types.front(), *rules.ruleset);
    }
  }
  return fleet;
}

Duel load_duel(const Arguments& arguments) {
  Duel duel{.mode = arguments.mode,
            .rules = rules_with(arguments.rules, arguments.content),
            .matches = arguments.matches.value_or(arguments.events ? 1 : default_matches),
            .seed = arguments.seed};
  Library library(arguments.content);
  for (std::size_t team = 0; team < team_count; ++team) {
    duel.fleets.at(team) = load_fleet(arguments.teams.at(team), duel.rules, library);
  }
  duel.map = library.add_map(arguments.map);
  library.require_overrides_used();
  duel.catalog = std::make_shared<const Catalog>(library.catalog());
  if (!has_playable_mode({.map = duel.map, .mode = duel.mode}, *duel.catalog)) {
    throw InputError(fmt::format(
        "the mode {} needs zones, and the map {} has none; add a [[zone]] to it, or change --map",
        in_quotes(duel.mode), in_quotes(arguments.map)));
  }
  return duel;
}

// A journal with the threads that it needs. It logs what it fails to write.
class Recordings {
 public:
  Recordings(const std::filesystem::path& dir, const std::shared_ptr<const Catalog>& catalog)
      : disk_(open_data_dir(dir)) {
    try {
      journal_.recover(catalog, 0);
    } catch (...) {
      stop();
      throw;
    }
  }
  ~Recordings() { stop(); }

  Journal& journal() { return journal_; }

  // Waits for the disk, and returns whether everything is on it.
  bool finish() {
    constexpr double stall_s = 30;
    return journal_.wait_until_idle(stall_s) && !journal_.is_incomplete() && meter_.is_clean;
  }

 private:
  struct FailureMeter final : Meter {
    void count(Counter counter, std::uint64_t /*amount*/) override {
      if (counter == Counter::journal_failures) is_clean = false;
    }
    std::atomic<bool> is_clean = true;
  };

  // The threads must stop before the journal is destroyed.
  void stop() {
    writer_.stop();
    background_.stop();
  }

  std::unique_ptr<Disk> disk_;
  SystemClock clock_;
  ServerLog log_{{.level = LogLevel::warning}};
  FailureMeter meter_;
  TaskPool writer_{1};
  TaskPool background_{2};
  Journal journal_{{*disk_, writer_, background_, clock_, log_, meter_}, {}};
};

// Events may go to the same terminal, so they come with no progress bar.
DuelStatistics play(const Duel& duel, const Arguments& arguments, Journal* journal) {
  ParallelOptions parallel{arguments.threads.value_or(usable_cores())};
  if (arguments.events) return run_duel(duel, parallel, {journal, print});
  ProgressBar bar("Playing");
  bar.show(0);
  parallel.progress = bar.listener();
  return run_duel(duel, parallel, {journal});
}

ExitStatus run(const Arguments& arguments) {
  const Duel duel = load_duel(arguments);
  std::optional<Recordings> recordings;
  if (arguments.data_dir) recordings.emplace(*arguments.data_dir, duel.catalog);
  const DuelStatistics statistics =
      play(duel, arguments, recordings ? &recordings->journal() : nullptr);
  if (arguments.json) {
    print_line(duel_json(statistics, *duel.catalog));
  } else if (!arguments.events) {
    print(fmt::format("{} {} of {} on {}, {} rules, seed {}\n\n{}", duel.matches,
                      duel.matches == 1 ? "match" : "matches", duel.mode,
                      printable(duel.catalog->maps[duel.map].name), arguments.rules, duel.seed,
                      duel_text(statistics, *duel.catalog)));
  }
  if (!recordings || recordings->finish()) return ExitStatus::success;
  print_message(fmt::format("broadside: not all of the recordings could be written to {}",
                            in_quotes(arguments.data_dir->string())));
  return ExitStatus::unusable;
}

}  // namespace

Subcommand duel_command() {
  return subcommand("duel", "Play whole matches between bots offline, and print their figures",
                    declare, run);
}

}  // namespace broadside
