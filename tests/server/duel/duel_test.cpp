#include "server/duel/duel.hpp"

#include <algorithm>
#include <sstream>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "server/content/library.hpp"
#include "server/duel/report.hpp"

namespace broadside {
namespace {

Duel duel_of(std::string_view first, std::string_view second, std::string_view map,
             std::uint32_t matches) {
  Library library({});
  Duel duel{.map = library.add_map(map), .matches = matches};
  for (const auto name : split_at_commas(first)) duel.fleets[0].push_back(library.add_ship(name));
  for (const auto name : split_at_commas(second)) duel.fleets[1].push_back(library.add_ship(name));
  duel.catalog = std::make_shared<const Catalog>(library.catalog());
  return duel;
}

nlohmann::json report_of(const Duel& duel, const DuelOutputs& outputs = {}) {
  return nlohmann::json::parse(duel_json(run_duel(duel, {.threads = 2}, outputs), *duel.catalog));
}

// Each bound is where the normal score of the observed rate is 1.96.
TEST(ConfidenceInterval, SolvesTheScoreEquation) {
  for (const double successes : {1, 20, 39}) {
    const Interval interval = confidence_interval(successes, 40);
    for (const double rate : {interval.low, interval.high}) {
      EXPECT_NEAR(std::abs(successes / 40 - rate) / std::sqrt(rate * (1 - rate) / 40), 1.96, 1e-3);
    }
    EXPECT_LT(interval.low, interval.high);
  }
  EXPECT_NEAR(confidence_interval(0, 10).low, 0, 1e-12);
  EXPECT_NEAR(confidence_interval(10, 10).high, 1, 1e-12);
}

TEST(Duel, IsTheSameOnAnyNumberOfThreadsAndDiffersBySeed) {
  const Duel duel = duel_of("iowa,fletcher", "baltimore", "archipelago", 3);
  const DuelStatistics statistics = run_duel(duel, {.threads = 1});
  EXPECT_EQ(statistics, run_duel(duel, {.threads = 3}));
  EXPECT_NE(statistics.outcomes[0].duration_s, statistics.outcomes[1].duration_s);

  Duel last = duel;
  last.seed += 2;
  last.matches = 1;
  EXPECT_EQ(run_duel(last).outcomes[0], statistics.outcomes[2]);
}

TEST(Duel, ItsFiguresAgreeWithItsEvents) {
  std::string lines;
  const nlohmann::json report = report_of(duel_of("baltimore", "iowa,iowa", "open_sea", 1),
                                          {.on_events = [&](auto text) { lines += text; }});
  double damage = 0;
  double first_damaged_s = 1e9;
  double sunk_s = 0;
  nlohmann::json event;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) {
    event = nlohmann::json::parse(line);
    if (event.contains("ship_sunk")) sunk_s = event["time_s"];
    if (!event.contains("damage_dealt") || event["damage_dealt"]["ship_id"] != 1) continue;
    damage += event["damage_dealt"]["amount"].get<double>();
    first_damaged_s = std::min(first_damaged_s, event["time_s"].get<double>());
  }
  EXPECT_EQ(event["match_ended"]["winning_team"], 2);
  EXPECT_EQ(report["wins"], (std::vector{0, 0, 1}));
  EXPECT_NEAR(report["mean_duration_s"], event["time_s"], 0.05);
  EXPECT_NEAR(report["classes"]["iowa"]["mean_damage"], damage / 2, 1e-6);
  EXPECT_NEAR(report["classes"]["baltimore"]["mean_time_to_sink_s"], sunk_s - first_damaged_s,
              1e-9);
  EXPECT_TRUE(report["classes"]["iowa"]["mean_time_to_sink_s"].is_null());
}

// Two matches vary a good deal, so these bounds are looser than the figures in docs/bots.md.
TEST(Duel, DominationOnStraitsIsABalancedGame) {
  const std::string six = "iowa,baltimore,yamato,fletcher,bismarck,baltimore";
  Duel duel = duel_of(six + "," + six, six + "," + six, "straits", 2);
  duel.mode = "domination";
  const nlohmann::json report = report_of(duel);
  SCOPED_TRACE(report.dump());
  EXPECT_GT(report["mean_duration_s"], 5 * 60);
  EXPECT_LT(report["mean_duration_s"], 17 * 60);
  EXPECT_GT(report["first_shot_s"], 20);
  EXPECT_LT(report["longest_stall_s"], 120);
  EXPECT_GT(report["damage_shares"]["shell"], 0.5);
  EXPECT_GT(report["damage_shares"]["torpedo"], 0.02);
  EXPECT_LT(report["damage_shares"]["torpedo"], 0.35);
  EXPECT_LT(report["damage_shares"]["fire"], 0.25);
  EXPECT_GT(report["classes"]["fletcher"]["unseen_share"], 0.4);
  EXPECT_GT(report["classes"]["baltimore"]["ap_share"], 0.1);
  std::vector<double> damages;
  for (const nlohmann::json& ship_class : report["classes"]) {
    EXPECT_GT(ship_class["mean_consumables_used"], 0.5);
    damages.push_back(ship_class["mean_damage"]);
  }
  EXPECT_LT(std::ranges::max(damages), 5 * std::ranges::min(damages));
}

}  // namespace
}  // namespace broadside
