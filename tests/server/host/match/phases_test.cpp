#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

class Phases : public HostTest {
 protected:
  Phases() { settings.match.seats = 2; }
};

TEST_F(Phases, WithTheDefaultsTheFirstPlayerPlaysAtOnce) {
  const Peer player = join();
  EXPECT_EQ(player.recap_events(v1::Event::kMatchStarted).at(0).time_s(), 0);
  EXPECT_GT(player.snapshot().ships(0).z_m(), 0);
}

TEST_F(Phases, AMatchWaitsForItsPlayersAndCountsDown) {
  settings.match.players_to_start = 2;
  settings.match.countdown_s = 3;
  const Peer first = join();
  const v1::PhaseChanged waiting =
      first.recap_events(v1::Event::kPhaseChanged).at(0).phase_changed();
  EXPECT_EQ(waiting.phase(), v1::PHASE_WAITING);
  EXPECT_EQ(waiting.until_s(), 60);
  world.advance(4);
  const Peer second = join();
  fire_at(first, 1, 1);
  world.advance(2);
  EXPECT_THAT(first.results(), ElementsAre(v1::REFUSAL_NOT_STARTED));
  EXPECT_EQ(first.snapshot().ships(0).z_m(), 0);
  EXPECT_EQ(first.list().matches(0).phase(), v1::PHASE_COUNTDOWN);

  world.advance(2);
  const v1::Event countdown = first.events(v1::Event::kPhaseChanged).at(0);
  const v1::Event start = second.events(v1::Event::kMatchStarted).at(0);
  EXPECT_NEAR(start.time_s(), countdown.time_s() + 3, 1e-9);
  EXPECT_EQ(start.time_s(), countdown.phase_changed().until_s());
  EXPECT_GT(first.snapshot().ships(0).z_m(), 0);
  EXPECT_EQ(first.snapshot().ships(0).z_m(), first.snapshot().ships(1).z_m());
}

TEST_F(Phases, AMatchWaitsNoLongerThanItsWait) {
  settings.match.players_to_start = 2;
  settings.match.wait_s = 5;
  const Peer player = join();
  world.advance(6);
  EXPECT_EQ(player.events(v1::Event::kMatchStarted).at(0).time_s(), 5);
}

TEST_F(Phases, APlayerWhoLeavesBeforeTheStartFreesItsSeat) {
  settings.match.players_to_start = 2;
  const Peer quitter = join();
  quitter.say("leave {}");
  world.advance(0.3);
  const Peer first = join();
  const Peer second = join();
  world.advance(1);
  EXPECT_EQ(first.joined().seat_id(), quitter.joined().seat_id());
  EXPECT_EQ(second.joined().match_id(), quitter.joined().match_id());
  EXPECT_EQ(first.snapshot().ships_size(), 2);
  EXPECT_EQ(first.events(v1::Event::kMatchStarted).size(), 1);
  EXPECT_TRUE(first.events(v1::Event::kMatchEnded).empty());
}

TEST_F(Phases, AnEmptySeatForfeits) {
  for (const double duration_s : {1200, 8}) {
    const auto id = greet().create(fmt::format("duration_s: {}", duration_s)).match_id();
    const std::string request = fmt::format("role: ROLE_PLAYER match_id: {}", id);
    join(request).receiver->disconnect();
    const Peer stayer = join(request + " team: 2");
    world.advance(61);
    EXPECT_EQ(stayer.ending().reason(), v1::MATCH_END_REASON_FORFEIT);
    EXPECT_EQ(stayer.ending().winning_team(), 2);
    EXPECT_NEAR(stayer.snapshot().time_s(), std::min(60.0, duration_s / 2), 0.5);
  }
}

TEST_F(Phases, QuickPlayStopsAndALateShipCannotSwingTheVerdict) {
  settings.match.seats = 4;
  settings.match.duration_s = 10;
  const Peer first = join();
  const Peer second = join();
  const Peer director = join("role: ROLE_DIRECTOR");
  const double full = first.snapshot().ships(0).hit_points();
  direct(director, {fmt::format("damage_ship {{ ship_id: 1 amount: {} }}", 0.6 * full),
                    fmt::format("damage_ship {{ ship_id: 2 amount: {} }}", 0.4 * full)});
  world.advance(8);
  EXPECT_EQ(join().joined().match_id(), 2);
  EXPECT_EQ(join("role: ROLE_PLAYER match_id: 1 team: 1").joined().ship_id(), 3);
  world.advance(2);
  EXPECT_EQ(first.ending().reason(), v1::MATCH_END_REASON_TIME);
  EXPECT_EQ(first.ending().winning_team(), 2);
}

TEST_F(Phases, ALatecomerIsToldTheZonesAndPoints) {
  settings.match.battle.rules.capture_s = 10;
  settings.match.battle.rules.points_to_win = 306;
  EXPECT_EQ(greet().create("mode: 'tag'").refusal(), v1::REFUSAL_UNKNOWN_MODE);
  EXPECT_EQ(greet().create("mode: 'domination' map_name: 'isles'").refusal(),
            v1::REFUSAL_UNKNOWN_MODE);
  greet().create("mode: 'Domination'");
  const Peer player = join("role: ROLE_PLAYER match_id: 1");
  EXPECT_EQ(player.joined().settings().mode(), "domination");
  EXPECT_EQ(player.joined().settings().points_to_win(), 306);
  EXPECT_EQ(player.joined().settings().sea_map().zones(0).radius_m(), 900);
  world.advance(5);
  const Peer spectator = join("role: ROLE_SPECTATOR");
  const v1::Event zone = spectator.recap_events(v1::Event::kZoneChanged).at(0);
  EXPECT_EQ(zone.zone_changed().taking_team(), 1);
  EXPECT_NEAR(zone.zone_changed().progress(), zone.time_s() / 10, 0.01);
  EXPECT_THAT(spectator.recap_events(v1::Event::kPointsChanged).at(0).points_changed().points(),
              ElementsAre(300, 300));
  world.advance(11);
  const v1::MatchEnded ending = spectator.ending();
  EXPECT_EQ(ending.reason(), v1::MATCH_END_REASON_POINTS);
  EXPECT_THAT(ending.points(), ElementsAre(306, 300));
  EXPECT_EQ(ending.scoreboard(0).zones_captured(), 1);
}

}  // namespace
}  // namespace broadside::test
