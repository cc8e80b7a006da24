// program PORT: written against the headers of 1.1, and naming all that they gained since 1.0.

#include <iostream>
#include <source_location>

#include <broadside/arc.hpp>
#include <broadside/client.hpp>
#include <broadside/modifiers.hpp>
#include <broadside/phases.hpp>
#include <broadside/simulation.hpp>
#include <broadside/tcp_network.hpp>
#include <broadside/v1/broadside.pb.h>

using namespace broadside;

namespace {

void expect(bool holds, std::source_location place = std::source_location::current()) {
  if (!holds) throw std::logic_error("line " + std::to_string(place.line()) + " does not hold");
}

void name(const auto&... /*values*/) {}

struct Reader {
  void operator()(const ShellFired& e) const { name(e.seen_in_flight); }
  void operator()(const PlateHit& e) const {
    const PlateVerdict& v = e.verdict;
    name(e.armor, e.opening_mm, e.path_mm, v.limit_speed_mps, v.turn_deg, v.uncapped_extra_share,
         v.loses_cap, v.breaks_up);
  }
  void operator()(const WaterEntered& e) const { name(e.fall_deg, e.skip_velocity_mps); }
  void operator()(const ShellEnded& e) const { name(e.is_broken, e.has_faulty_fuze); }
  void operator()(const DamageDealt& e) const { name(e.torpedo_id); }
  void operator()(const CompartmentChanged& e) const { name(e.torpedo_id); }
  void operator()(const ShipSunk& e) const { name(e.cause); }
  void operator()(const TorpedoSeen& e) const {
    name(e.torpedo_id, e.shell_type, e.ship_id, e.team, e.from_m, e.velocity_mps, e.seen_running);
  }
  void operator()(const TorpedoEnded& e) const {
    const TorpedoHit hit = e.hit.value_or(TorpedoHit{});
    name(e.torpedo_id, e.reason, e.point_m, hit.ship_id, hit.plate, hit.ship_point_m, hit.vitals,
         hit.depth_m, hit.depth_share, hit.plates_share, hit.damage_share);
    for (const TorpedoPlate& p : hit.plates) name(p.plate, p.thickness_mm, p.depth_m);
  }
  void operator()(const ConsumableUsed& e) const { name(e.ship_id, e.name); }
  void operator()(const SmokeSeen& e) const { name(e.center_m, e.radius_m, e.ends_s, e.team); }
  void operator()(const PhaseChanged& e) const { name(e.phase, e.until_s); }
  void operator()(const MatchStarted& e) const { name(e.until_s); }
  void operator()(const ZoneChanged& e) const {
    name(e.zone, e.owner, e.taker, e.progress, e.progress_per_s, e.is_contested);
  }
  void operator()(const PointsChanged& e) const { name(e.points); }
  void operator()(const auto& /*another_kind*/) const {}
};

void name_every_value() {
  name(ArmorKind::homogeneous, ArmorKind::face_hardened, EndReason::dud, DamageCause::flooding,
       DamageCause::torpedo, SinkingCause::damage, SinkingCause::foundered, SinkingCause::capsized);
  name(Refusal::elevation_limit, Refusal::blind_sector, Refusal::too_close,
       Refusal::nothing_to_repair, Refusal::unknown_consumable, Refusal::no_charges,
       Refusal::consumable_not_ready, Refusal::nothing_to_heal, Refusal::automatic_battery,
       Refusal::unknown_effect, Refusal::too_many_effects, Refusal::too_much_smoke,
       Refusal::not_started, Refusal::battle_ending, Refusal::already_started);
  name(Phase::waiting, Phase::countdown, Phase::battle, Phase::ending, ClientTransport::tcp);
  using Reason = Ending::Reason;
  name(Reason::sunk, Reason::abandoned, Reason::time, Reason::director, Reason::points,
       Reason::forfeit);
  name(&RedactedEvent::position, &RedactedEvent::event, &TickReport::redacted_events);
  name(static_cast<Vec3 (*)(const v1::ShellFired&, const v1::WaterEntered&, double)>(
      skip_position_m));
  expect(Teams::all().without(Teams::only(1)) == Teams::only(2) &&
         (Teams::only(1) & Teams::only(2)).empty());
}

void simulate() {
  const Content content;
  const ShipClassIndex iowa = content.ship_class("iowa");
  const ShellTypeIndex torpedo = content.shell_type("fletcher_torpedo");
  Simulation battle(content, {.rules = "detailed", .mode = "annihilation", .duration_s = 2});
  battle.step({HoldStart{.wait_s = 60}, SpawnShip{.ship_class = iowa, .team = 1},
               SpawnShip{.ship_class = iowa,
                         .team = 2,
                         .pose = {.position_m = {30000, 0, 0}},
                         .replaces_id = no_ship,
                         .is_late = false,
                         .keeps_score = false}});
  expect(battle.phase() == Phase::waiting);
  battle.step({StartBattle{.countdown_s = 0}});

  const Modifiers modifiers{.speed_scale = 2,
                            .reload_scale = 3,
                            .range_scale = 4,
                            .dispersion_scale = 5,
                            .damage_scale = 6,
                            .detection_scale = 7,
                            .heal_share_per_s = 0.5,
                            .ship_sight_m = 100,
                            .torpedo_sight_m = 200,
                            .smoke_radius_m = 0,
                            .smoke_life_s = 0};
  const TickReport& report = battle.step(
      {UseConsumable{.ship_id = 1, .name = "none"},
       LaunchTorpedo{.shell_type = torpedo, .owner_id = 1, .from_m = {0, 0, 500}, .yaw_rad = 0},
       LaySmoke{.center_m = {0, 0, 900}, .radius_m = 300, .duration_s = 60},
       SetSecondaries{.ship_id = 1, .target_id = 2, .hold_fire = true},
       AddEffect{.ship_id = 1, .name = "kept", .modifiers = modifiers, .duration_s = 60},
       AddEffect{.ship_id = 1, .name = "removed", .modifiers = modifiers},
       RemoveEffect{.ship_id = 1, .name = "removed"},
       TuneShip{.ship_id = 2,
                .range_scale = 2,
                .dispersion_scale = 1,
                .damage_scale = 1,
                .detection_scale = 1},
       DamageShip{.ship_id = 2, .amount = 10}});
  for (const Event& event : report.events) std::visit(Reader{}, event.what);
  expect(report.receipts.at(0).refusal == Refusal::unknown_consumable);
  expect(battle.ships().at(0).modifiers == modifiers &&
         battle.ships().at(1).modifiers.range_scale == 2);

  const TorpedoStatus running = battle.torpedoes().at(0);
  expect(running.torpedo_id == TorpedoId{report.receipts.at(1).id} &&
         running.shell_type == torpedo && running.position_m.z > 500 &&
         running.velocity_mps.z > 0 && running.seen_by.has(1));
  const SmokeStatus puff = battle.smoke().at(0);
  expect(puff.center_m.z == 900 && puff.radius_m == 300 && puff.ends_s > 60 && puff.seen_by.has(1));

  const SavedBattle saved = battle.save();
  Simulation copy = battle;
  while (!battle.ending() && battle.time_s() < 3) battle.step();
  expect(battle.ending() == Ending{.reason = Ending::Reason::time, .winner = 1});
  battle.restore(saved);
  expect(battle.state_hash() == copy.state_hash());
  battle.step();
  copy = battle;
  expect(battle.state_hash() == copy.state_hash());
}

void play(std::uint16_t port) {
  name(TcpNetwork(std::nullopt, ClientTransport::websocket));
  TcpNetwork network;
  bool has_snapshot = false;
  const ClientOptions options{.give_up_s = 0,
                              .compact = true,
                              .wants_ships = [](double time_s) { return time_s >= 0; },
                              .content_cache = std::make_shared<ContentCache>()};
  const Client::Handler handler = [&](const v1::ServerMessage& message) {
    if (message.snapshot().ships_size() > 0) has_snapshot = true;
  };
  Client client(network, Address{.host = "127.0.0.1", .port = port}, "Ada", handler, options);
  client.play();
  while (!has_snapshot && !client.end()) network.run_for(0.05);
  expect(has_snapshot && !options.content_cache->empty());
}

}  // namespace

int main(int /*argc*/, char** argv) try {
  name_every_value();
  simulate();
  play(static_cast<std::uint16_t>(std::stoi(argv[1])));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
