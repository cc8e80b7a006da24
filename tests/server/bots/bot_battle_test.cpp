#include "tests/server/bots/bot_battle.hpp"

#include <algorithm>
#include <ctime>

#include <gtest/gtest.h>

#include "server/content/library.hpp"
#include "tests/support/shapes.hpp"

namespace broadside::test {
namespace {

class BotBattle : public testing::TestWithParam<std::string> {
 protected:
  // Plays one battle, and checks the properties that hold for any start.
  BotBattleReport play(long seed, Start start) const {
    const auto map = std::ranges::find(catalog_->maps, GetParam(), &Map::name);
    const std::clock_t began = std::clock();
    const BotBattleReport report =
        fight(catalog_, static_cast<std::uint32_t>(map - catalog_->maps.begin()), seed, start);
    EXPECT_LT(static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC, report.duration_s);
    EXPECT_TRUE(report.ended_by_sinking);
    EXPECT_LT(report.longest_stall_s, 180);
    EXPECT_GE(report.nearest_border_m, 0);
    EXPECT_EQ(report.ships_on_land, 0);
    EXPECT_LT(report.orders / report.ship_s, 0.6);
    EXPECT_LT(report.refused_orders, report.salvos / 50);
    EXPECT_GT(report.hits, report.shells / 10);
    EXPECT_LE(report.friendly_hits, report.hits / 100);
    EXPECT_LT(report.shells_on_land, report.shells / 20);
    return report;
  }

 private:
  const std::shared_ptr<const Catalog> catalog_ = load_catalog({});
};

TEST_P(BotBattle, BeginsWithinFifteenSecondsAndIsFoughtToItsEnd) {
  for (long seed = 1; seed <= trials(3); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    const BotBattleReport report = play(seed, Start::at_spawns);
    EXPECT_LT(report.first_hit_s.value(), 15);
    EXPECT_GT(report.nearest_border_m, 100);
  }
}

TEST_P(BotBattle, ShipsThatStartInTroubleGetClearAndFindTheEnemy) {
  for (long seed = 1; seed <= trials(1); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    play(seed, Start::in_trouble);
  }
}

TEST_P(BotBattle, ComesOutTheSameEachTime) {
  EXPECT_EQ(play(1, Start::at_spawns), play(1, Start::at_spawns));
}

INSTANTIATE_TEST_SUITE_P(Bundled, BotBattle, testing::Values("open_sea", "archipelago"),
                         [](const auto& map) { return map.param; });

}  // namespace
}  // namespace broadside::test
