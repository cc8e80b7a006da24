#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/text.hpp"
#include "server/cli/bot_run.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/output.hpp"
#include "server/cli/serving/running_server.hpp"
#include "server/hit_feed/hit_feed.hpp"

namespace broadside {
namespace {

struct Arguments {
  BotRun run;
  std::uint16_t port = Config{}.game.port;
};

void declare(Options& options, Arguments& arguments) {
  declare_bot_run(options, arguments.run);
  options.number({"--port", "N", "The TCP port to try first; if it is busy, a free one is taken"},
                 arguments.port, 0, 65535);
}

std::string_view color_of(std::uint32_t team) { return team == 1 ? "Blue" : "Red"; }

// Prints the battle from a spectator's events.
class FeedPrinter {
 public:
  void on_event(const v1::ServerMessage& message) {
    if (message.has_welcome()) content_ = message.welcome().content();
    if (message.has_joined()) {
      feed_.emplace(content_);
      ships_by_team_.clear();
      zone_owners_.clear();
      print_at_time(0, fmt::format("Battle {} begins. The first shells are seconds away.",
                                   message.joined().match_id()));
    }
    if (message.has_recap()) follow(message.recap().events());
    if (message.has_event_batch()) follow(message.event_batch().events());
  }

 private:
  // A name such as "Red 4 (iowa)" shows whose side a ship is on, which a bot's own name cannot.
  v1::Event in_team_colors(v1::Event event) {
    if (!event.has_ship_joined()) return event;
    v1::ShipJoined& ship = *event.mutable_ship_joined();
    ship.set_player_name(fmt::format("{} {} ({})", color_of(ship.team()),
                                     ++ships_by_team_[ship.team()], ship.ship_class()));
    return event;
  }

  void follow(const google::protobuf::RepeatedPtrField<v1::Event>& events) {
    for (const v1::Event& event : events) feed_->add(in_team_colors(event));
    for (const HitFeed::Line& line : feed_->take_lines()) print_at_time(line.time_s, line.text);
    for (const v1::Event& event : events) {
      if (event.has_zone_changed()) follow_zone(event.zone_changed(), event.time_s());
      if (event.has_match_ended()) print_at_time(event.time_s(), verdict_of(event.match_ended()));
    }
  }

  void follow_zone(const v1::ZoneChanged& zone, double time_s) {
    const std::uint32_t owner = zone.owning_team();
    if (std::exchange(zone_owners_[zone.zone()], owner) == owner) return;
    print_at_time(time_s,
                  fmt::format("{} has taken zone {}.", color_of(owner), printable(zone.name())));
  }

  static std::string verdict_of(const v1::MatchEnded& ended) {
    const std::uint32_t winner = ended.winning_team();
    return fmt::format("{} The points are {}.",
                       winner == 0 ? "A draw." : fmt::format("{} has won.", color_of(winner)),
                       fmt::join(ended.points(), " to "));
  }

  static void print_at_time(double time_s, std::string_view text) {
    const auto seconds = static_cast<long>(time_s);
    print_line(fmt::format("{:2}:{:02}  {}", seconds / 60, seconds % 60, text));
    flush_output();
  }

  v1::Content content_;
  std::optional<HitFeed> feed_;
  std::map<std::uint32_t, int> ships_by_team_;
  std::map<std::uint32_t, std::uint32_t> zone_owners_;
};

// A temporary directory for the demo's recordings. If it cannot be created, nothing is recorded.
class TempDir {
 public:
  TempDir() {
    std::error_code error;
    std::string name = std::filesystem::temp_directory_path(error) / "broadside-demo-XXXXXX";
    if (!error && mkdtemp(name.data()) != nullptr) path_ = name;
  }
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  ~TempDir() {
    std::error_code ignored;
    if (path_) std::filesystem::remove_all(*path_, ignored);
  }

  const std::optional<std::filesystem::path>& path() const { return path_; }

 private:
  std::optional<std::filesystem::path> path_;
};

ExitStatus demo(const Arguments& arguments) {
  Config config;
  config.host.match.mode = "domination";
  config.game.port = arguments.port;
  if (arguments.port != Config{}.game.port) config.web.port = config.admin.port = 0;
  StopSignals stop;
  const TempDir recordings;
  config.data_dir = recordings.path();
  config.retention.gigabytes = 0.1;
  ServerLog log({.level = LogLevel::warning});
  const RunningServer server(set_up(config, ""), log, BusyPort::take_a_free_one);
  fmt::print(stderr,
             "Serving on {}. {} bots connect over TCP and play domination, Blue against Red.\n\n"
             "    Watch, or take the helm:  http://{}/\n\n"
             "Each line is one shell, plate by plate. Ctrl-C stops.\n",
             server.game().address(), arguments.run.plan.clients, server.web().address());

  FeedPrinter printer;
  return run_bots(arguments.run, {{config.game.bind, server.game().port()}}, stop,
                  [&](const v1::ServerMessage& message) { printer.on_event(message); });
}

}  // namespace

Subcommand demo_command() {
  return subcommand("demo", "Watch bots play domination on a server of its own", declare, demo);
}

}  // namespace broadside
