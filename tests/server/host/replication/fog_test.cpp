#include <map>
#include <set>

#include "tests/server/host/host_fixture.hpp"

// A director receives the whole battle, tick by tick. These tests derive what the first team may
// know from that alone, independently of the battle's own visibility state.
namespace broadside::test {
namespace {

constexpr double detection_m = 3500;
constexpr double gun_range_m = 23000;
constexpr double masthead_m = 20;
constexpr double slack_s = 0.25;  // Spotting runs five times a second.

Vec3 place_m(const v1::ShipState& ship) { return {ship.x_m(), ship.y_m(), ship.z_m()}; }
Vec3 place_m(const v1::Vec3& point) { return {point.x(), point.y(), point.z()}; }

class Truth {
 public:
  Truth(const Peer& director, const Map& map) : map_(map) {
    for (const v1::ServerMessage& message : director.link->messages) {
      for (const v1::Event& event : message.recap().events()) on_event(event);
      for (const v1::Event& event : message.event_batch().events()) on_event(event);
      if (message.has_snapshot()) see(message.snapshot());
    }
  }

  bool is_enemy(ShipId ship_id) const { return teams_.at(ship_id) != 1; }
  const v1::Snapshot& at(std::uint32_t tick) const { return snapshots_.at(tick); }

  bool may_be_seen(ShipId ship_id, double time_s) const {
    const auto shown = shown_s_.find(ship_id);
    if (shown == shown_s_.end()) return false;
    const auto next = shown->second.lower_bound(time_s - slack_s);
    return next != shown->second.end() && *next <= time_s + 1.0 / 30 + 1e-9;
  }

  int hidden_by_land = 0;
  int hidden_by_distance = 0;

 private:
  void on_event(const v1::Event& event) {
    const auto strike = [&](ShipId ship_id) { struck_s_[ship_id] = event.time_s(); };
    if (event.has_ship_joined()) teams_[event.ship_joined().ship_id()] = event.ship_joined().team();
    if (event.has_shell_fired()) fired_s_[event.shell_fired().ship_id()] = event.time_s();
    if (event.has_plate_hit()) strike(event.plate_hit().ship_id());
    if (event.ships_collided().other_ship_id() != no_ship) {
      strike(event.ships_collided().ship_id());
      strike(event.ships_collided().other_ship_id());
    }
    if (event.shell_ended().fragments_cm_size() == 0 || snapshots_.empty()) return;
    for (const v1::ShipState& ship : snapshots_.rbegin()->second.ships()) {
      if (length(place_m(ship) - place_m(event.shell_ended().point_m())) < 130)
        strike(ship.ship_id());
    }
  }

  void see(const v1::Snapshot& snapshot) {
    snapshots_[snapshot.tick()] = snapshot;
    for (const v1::ShipState& ship : snapshot.ships()) {
      const ShipId id = ship.ship_id();
      const bool is_struck = struck_s_.contains(id) && snapshot.time_s() <= struck_s_[id] + 2;
      if (is_enemy(id) && (ship.sunk() || is_struck || is_in_sight(ship, snapshot))) {
        shown_s_[id].insert(snapshot.time_s());
      }
    }
  }

  bool is_in_sight(const v1::ShipState& ship, const v1::Snapshot& snapshot) {
    const ShipId id = ship.ship_id();
    const bool flashes = fired_s_.contains(id) && snapshot.time_s() <= fired_s_[id] + 20;
    bool is_near = false;
    for (const v1::ShipState& lookout : snapshot.ships()) {
      if (is_enemy(lookout.ship_id()) || lookout.sunk()) continue;
      const double range_m = level_length(place_m(ship) - place_m(lookout));
      if (range_m > (flashes ? gun_range_m : detection_m) + 0.01) continue;
      is_near = true;
      const Vec3 up_m{0, masthead_m, 0};
      if (!map_.first_land({place_m(lookout) + up_m, place_m(ship) + up_m})) return true;
    }
    ++(is_near ? hidden_by_land : hidden_by_distance);
    return false;
  }

  const Map& map_;
  std::map<ShipId, Team> teams_;
  std::map<ShipId, double> fired_s_;
  std::map<ShipId, double> struck_s_;
  std::map<ShipId, std::set<double>> shown_s_;
  std::map<std::uint32_t, v1::Snapshot> snapshots_;
};

// Checks everything that one player was sent. FakeLink has checked that the messages account for
// every byte.
class Audit {
 public:
  Audit(const Peer& player, const Truth& truth) : truth_(truth) {
    for (const v1::ServerMessage& message : player.link->messages) {
      v1::ServerMessage known = message;
      known.DiscardUnknownFields();
      EXPECT_EQ(known.ByteSizeLong(), message.ByteSizeLong());
      for (const v1::Event& event : message.recap().events()) check(event);
      for (const v1::Event& event : message.event_batch().events()) check(event);
      if (message.has_snapshot()) check(message.snapshot());
      EXPECT_THAT(message.kind_case(),
                  testing::AnyOf(Kind::kWelcome, Kind::kJoined, Kind::kRecap, Kind::kEventBatch,
                                 Kind::kSnapshot, Kind::kOrderResult));
      EXPECT_EQ(message.order_result().results_size(), 0);
    }
  }

  int blind_hits = 0;
  int losses = 0;

 private:
  void check(const v1::Event& event) {
    if (event.has_ship_joined()) roster_.insert(event.ship_joined().ship_id());
    if (event.has_ship_spotted()) {
      EXPECT_EQ(event.ship_spotted().team(), 1U);
      EXPECT_TRUE(truth_.may_be_seen(event.ship_spotted().ship_id(), event.time_s()))
          << event.DebugString();
      spotted_s_[event.ship_spotted().ship_id()] = event.time_s();
    }
    const auto hit = spotted_s_.find(event.plate_hit().ship_id());
    if (hit != spotted_s_.end() && hit->second == event.time_s()) ++blind_hits;

    // This uses reflection, so that future kinds of event are checked too.
    const auto* const reflection = v1::Event::GetReflection();
    const auto& body = reflection->GetMessage(
        event, reflection->GetOneofFieldDescriptor(event, v1::Event::descriptor()->oneof_decl(0)));
    const bool is_public =
        event.has_ship_joined() || event.has_ship_removed() || event.has_shell_fired();
    for (const std::string name : {"ship_id", "other_ship_id", "attacker_id"}) {
      const auto* const field = body.GetDescriptor()->FindFieldByName(name);
      const ShipId id = field != nullptr ? body.GetReflection()->GetUInt32(body, field) : no_ship;
      if (id == no_ship) continue;
      EXPECT_TRUE(roster_.contains(id)) << event.DebugString();
      if (is_public || name == "attacker_id" || !truth_.is_enemy(id)) continue;
      EXPECT_TRUE(spotted_s_.contains(id)) << event.DebugString();
    }
    losses += static_cast<int>(spotted_s_.erase(event.ship_lost().ship_id()));
  }

  void check(const v1::Snapshot& snapshot) {
    const bool is_first = !std::exchange(has_snapshot_, true);
    std::set<ShipId> shown;
    for (const v1::ShipState& ship : snapshot.ships()) {
      const ShipId id = ship.ship_id();
      shown.insert(id);
      EXPECT_TRUE(roster_.contains(id));
      if (!truth_.is_enemy(id)) continue;
      if (is_first) spotted_s_[id] = -1;
      EXPECT_TRUE(truth_.may_be_seen(id, snapshot.time_s())) << id << " at " << snapshot.time_s();
      EXPECT_TRUE(ship.loaded_in_ms().empty() && ship.throttle() == 0 && ship.rudder() == 0);
    }
    for (const v1::ShipState& ship : truth_.at(snapshot.tick()).ships()) {
      const ShipId id = ship.ship_id();
      EXPECT_EQ(shown.contains(id), !truth_.is_enemy(id) || spotted_s_.contains(id));
    }
  }

  const Truth& truth_;
  std::set<ShipId> roster_;
  std::map<ShipId, double> spotted_s_;
  bool has_snapshot_ = false;
};

TEST_F(HostTest, ATeamIsSentNothingOfAShipThatItHasNotSpotted) {
  Catalog changed = *test_catalog(4200);
  changed.ship_classes[0].detection_m = detection_m;
  changed.ship_classes[0].hit_points = 160'000;
  catalog = std::make_shared<const Catalog>(std::move(changed));
  settings.match.flush_hz = 30;
  const Peer director = greet();
  director.create(
      "map_name: 'isles' seats: 8 bots: CHOICE_YES fog_of_war: CHOICE_YES duration_s: 240 "
      "is_public: true");
  director.say("join { role: ROLE_DIRECTOR }");
  const Peer sniper = ask("role: ROLE_PLAYER");
  const Peer lurker = join();
  std::optional<Peer> latecomer;

  for (int round = 1; host().status().matches > 0; ++round) {
    // The sniper is given the lurker's position from outside the game.
    const v1::ShipState mark = director.snapshot().ships(1);
    if (round % 3 == 0) {
      sniper.order(round, fmt::format("fire {{ aim_point_m {{ x: {} y: 5 z: {} }} }}", mark.x_m(),
                                      mark.z_m() + 2 * mark.vz_mps()));
    }
    direct(director,
           {"damage_ship { ship_id: 2 amount: 7 }", "heal_ship { ship_id: 2 amount: 5 }"});
    if (round == 10) latecomer = join("role: ROLE_PLAYER team: 1");
    if (round == 11) join("role: ROLE_PLAYER team: 2");
    world.advance(2);
  }

  const Truth truth(director, catalog->maps[1]);
  const Audit audit(sniper, truth);
  EXPECT_GT(audit.blind_hits, 0);
  EXPECT_GT(audit.losses, 0);
  EXPECT_GT(Audit(latecomer.value(), truth).losses, 0);
  EXPECT_GT(truth.hidden_by_land, 100);
  EXPECT_GT(truth.hidden_by_distance, 100);
  EXPECT_LT(sniper.events(v1::Event::kShipHealed).size(),
            lurker.events(v1::Event::kShipHealed).size());
  EXPECT_EQ(sniper.events(v1::Event::kShellFired).size(),
            director.events(v1::Event::kShellFired).size());
  EXPECT_EQ(sniper.ending().DebugString(), director.ending().DebugString());
}

}  // namespace
}  // namespace broadside::test
