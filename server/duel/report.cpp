#include "server/duel/report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/text.hpp"

namespace broadside {
namespace {

using Json = nlohmann::ordered_json;

// A duel has no director, so these are all the causes and all the endings that it can have.
constexpr std::array<std::pair<DamageCause, const char*>, 6> cause_names{
    {{DamageCause::shell, "shell"},
     {DamageCause::torpedo, "torpedo"},
     {DamageCause::fire, "fire"},
     {DamageCause::flooding, "flooding"},
     {DamageCause::detonation, "detonation"},
     {DamageCause::ramming, "ramming"}}};
constexpr std::array<std::pair<Ending::Reason, const char*>, 3> ending_names{
    {{Ending::Reason::sunk, "sunk"},
     {Ending::Reason::points, "points"},
     {Ending::Reason::time, "time"}}};

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

double damage_by(DamageCause cause, const ClassTotals& totals) {
  return totals.damage.contains(cause) ? totals.damage.at(cause) : 0;
}

std::ptrdiff_t wins_of(Team team, const DuelStatistics& statistics) {
  return std::ranges::count_if(statistics.outcomes,
                               [&](const auto& outcome) { return outcome.ending.winner == team; });
}

std::ptrdiff_t endings_by(Ending::Reason reason, const DuelStatistics& statistics) {
  return std::ranges::count_if(
      statistics.outcomes, [&](const auto& outcome) { return outcome.ending.reason == reason; });
}

double mean_duration_s(const DuelStatistics& statistics) {
  double sum_s = 0;
  for (const MatchOutcome& outcome : statistics.outcomes) sum_s += outcome.duration_s;
  return sum_s / static_cast<double>(statistics.outcomes.size());
}

std::string minutes_text(double time_s) {
  const long seconds = std::lround(time_s);
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string wins_text(const DuelStatistics& statistics) {
  const auto matches = static_cast<double>(statistics.outcomes.size());
  std::string text = "          wins    rate   95% interval\n";
  for (const Team team : {Team{1}, Team{2}, no_team}) {
    const auto wins = static_cast<double>(wins_of(team, statistics));
    const Interval interval = confidence_interval(wins, matches);
    text += fmt::format("{:6} {:7.0f} {:6.1f}% {:5.1f} to {:4.1f}%\n",
                        team == no_team ? "Draws" : fmt::format("Team {}", team), wins,
                        100 * wins / matches, 100 * interval.low, 100 * interval.high);
  }
  return text;
}

std::string matches_text(const DuelStatistics& statistics) {
  const auto [shortest, longest] =
      std::ranges::minmax(statistics.outcomes, {}, &MatchOutcome::duration_s);
  return fmt::format(
      "Length: {} on average, from {} to {}\n"
      "Endings: {} by sinking, {} on points, {} on time\n"
      "Earliest shot: {}\n"
      "Longest that a ship stayed within 100 m of one place: {:.0f} s\n",
      minutes_text(mean_duration_s(statistics)), minutes_text(shortest.duration_s),
      minutes_text(longest.duration_s), endings_by(Ending::Reason::sunk, statistics),
      endings_by(Ending::Reason::points, statistics), endings_by(Ending::Reason::time, statistics),
      statistics.first_shot_s ? fmt::format("{:.1f} s", *statistics.first_shot_s) : "none",
      statistics.longest_stall_s);
}

std::string lives_row(const ClassTotals& totals) {
  return fmt::format(
      "{:7.0f}{:6.0f}%{:>8}{:>14}{:7.0f}%{:8.0f}{:5.0f}%{:11.1f}{:5.0f}%", totals.ships,
      100 * totals.sunk / totals.ships, minutes_text(totals.afloat_s / totals.ships),
      totals.sunk > 0 ? minutes_text(totals.time_to_sink_s / totals.sunk) : "-",
      100 * ratio(totals.unseen_s, totals.afloat_s), totals.shells_fired / totals.ships,
      100 * ratio(totals.ap_fired, totals.shells_fired), totals.torpedoes_launched / totals.ships,
      100 * ratio(totals.torpedoes_hit, totals.torpedoes_launched));
}

std::string damage_row(const ClassTotals& totals) {
  std::string row = fmt::format("{:8.0f}", totals.all_damage() / totals.ships);
  for (const auto& [cause, name] : cause_names) {
    row += fmt::format("{:11.1f}%", 100 * ratio(damage_by(cause, totals), totals.all_damage()));
  }
  return row;
}

// A table with a row for each class, and one for all of them.
std::string class_table(const DuelStatistics& statistics, const Catalog& catalog,
                        const std::string& heading, std::string (*row_of)(const ClassTotals&)) {
  std::vector<std::pair<std::string, std::string>> rows{{"Per ship", heading}};
  for (const auto& [index, totals] : statistics.classes) {
    rows.emplace_back(printable(catalog.ship_classes[index].name), row_of(totals));
  }
  rows.emplace_back("All", row_of(statistics.all_classes()));
  std::size_t width = 0;
  for (const auto& [name, cells] : rows) width = std::max(width, name.size());
  std::string text;
  for (const auto& [name, cells] : rows) text += fmt::format("{:{}}{}\n", name, width, cells);
  return text;
}

Json damage_json(const ClassTotals& totals, double divisor) {
  Json json;
  for (const auto& [cause, name] : cause_names)
    json[name] = ratio(damage_by(cause, totals), divisor);
  return json;
}

Json class_json(const ClassTotals& totals) {
  return {
      {"ships", std::llround(totals.ships)},
      {"sunk_share", totals.sunk / totals.ships},
      {"mean_life_s", totals.afloat_s / totals.ships},
      {"mean_time_to_sink_s", totals.sunk > 0 ? Json(totals.time_to_sink_s / totals.sunk) : Json()},
      {"unseen_share", ratio(totals.unseen_s, totals.afloat_s)},
      {"mean_shells_fired", totals.shells_fired / totals.ships},
      {"ap_share", ratio(totals.ap_fired, totals.shells_fired)},
      {"mean_torpedoes_launched", totals.torpedoes_launched / totals.ships},
      {"mean_torpedoes_hit", totals.torpedoes_hit / totals.ships},
      {"mean_consumables_used", totals.consumables_used / totals.ships},
      {"mean_damage", totals.all_damage() / totals.ships},
      {"mean_damage_by_cause", damage_json(totals, totals.ships)}};
}

Json outcome_json(const MatchOutcome& outcome) {
  const auto ending = std::ranges::find(ending_names, outcome.ending.reason,
                                        [](const auto& entry) { return entry.first; });
  return {{"seed", outcome.seed},
          {"winning_team", outcome.ending.winner},
          {"ending", ending->second},
          {"duration_s", outcome.duration_s},
          {"points", outcome.points}};
}

}  // namespace

std::string duel_text(const DuelStatistics& statistics, const Catalog& catalog) {
  std::string causes = "  damage";
  for (const auto& [cause, name] : cause_names) causes += fmt::format("{:>12}", name);
  return fmt::format(
      "{}\n{}\n{}\n{}\nDamage to allies, which is not in the table: {:.0f} in a match\n",
      wins_text(statistics), matches_text(statistics),
      class_table(statistics, catalog,
                  "  ships   sunk    life  time to sink  unseen  shells    AP  torpedoes   hit",
                  lives_row),
      class_table(statistics, catalog, causes, damage_row),
      statistics.friendly_damage / static_cast<double>(statistics.outcomes.size()));
}

std::string duel_json(const DuelStatistics& statistics, const Catalog& catalog) {
  const auto matches = static_cast<double>(statistics.outcomes.size());
  Json json{{"matches", statistics.outcomes.size()}};
  for (Team team = no_team; team <= team_count; ++team) {
    const std::ptrdiff_t wins = wins_of(team, statistics);
    const Interval interval = confidence_interval(static_cast<double>(wins), matches);
    json["wins"].push_back(wins);
    json["win_rates"].push_back(static_cast<double>(wins) / matches);
    json["win_rate_intervals"].push_back(Json::array({interval.low, interval.high}));
  }
  json["mean_duration_s"] = mean_duration_s(statistics);
  for (const auto& [reason, name] : ending_names)
    json["endings"][name] = endings_by(reason, statistics);
  json["first_shot_s"] = statistics.first_shot_s ? Json(*statistics.first_shot_s) : Json();
  json["longest_stall_s"] = statistics.longest_stall_s;
  const ClassTotals all = statistics.all_classes();
  json["damage_shares"] = damage_json(all, all.all_damage());
  json["mean_friendly_damage"] = statistics.friendly_damage / matches;
  for (const auto& [index, totals] : statistics.classes) {
    json["classes"][catalog.ship_classes[index].name] = class_json(totals);
  }
  for (const MatchOutcome& outcome : statistics.outcomes)
    json["results"].push_back(outcome_json(outcome));
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace broadside
