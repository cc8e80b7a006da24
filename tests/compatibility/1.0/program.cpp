// program PORT: written against the headers of 1.0, and naming all that they have.

#include <cmath>
#include <iostream>
#include <set>
#include <source_location>

#include <broadside/arc.hpp>
#include <broadside/client.hpp>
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
  void operator()(const ShellFired& e) const {
    name(e.shell_id, e.shell_type, e.ship_id, e.from_m, e.velocity_mps);
  }
  void operator()(const PlateHit& e) const {
    const PlateVerdict& v = e.verdict;
    name(e.shell_id, e.ship_id, e.plate, e.thickness_mm, e.point_m, e.ship_point_m, e.speed_in_mps,
         e.velocity_out_mps, e.fuze_armed, e.turret, v.outcome, v.reason, v.obliquity_deg,
         v.effective_mm, v.penetration_mm, v.ricochet_chance, v.speed_out_mps, v.arms_fuze,
         v.bursts);
  }
  void operator()(const WaterEntered& e) const { name(e.shell_id, e.point_m); }
  void operator()(const ShellEnded& e) const {
    name(e.shell_id, e.reason, e.point_m, e.fragments_m);
  }
  void operator()(const DamageDealt& e) const {
    name(e.shell_id, e.ship_id, e.attacker_id, e.compartment, e.damage_class, e.amount,
         e.hit_points_left, e.cause);
  }
  void operator()(const CompartmentChanged& e) const {
    name(e.ship_id, e.compartment, e.change, e.shell_id);
  }
  void operator()(const ShipSunk& e) const { name(e.ship_id, e.attacker_id); }
  void operator()(const ShipSighted& e) const { name(e.ship_id, e.team, e.is_seen); }
  void operator()(const ShipsCollided& e) const {
    name(e.ship_id, e.other_ship_id, e.point_m, e.closing_speed_mps);
  }
  void operator()(const ShipHealed& e) const { name(e.ship_id, e.amount, e.hit_points_left); }
  void operator()(const ShipRemoved& e) const { name(e.ship_id); }
  void operator()(const auto& /*a_later_kind*/) const {}
};

void name_every_value() {
  name(PlateOutcome::penetrated, PlateOutcome::ricochet, PlateOutcome::stopped, PlateReason::beaten,
       PlateReason::overmatched, PlateReason::too_thick, PlateReason::too_oblique,
       PlateReason::no_room_to_turn, PlateReason::too_many_ricochets);
  name(EndReason::burst, EndReason::stopped, EndReason::splash, EndReason::expired,
       EndReason::terrain);
  name(DamageClass::citadel, DamageClass::penetration, DamageClass::overpenetration,
       DamageCause::shell, DamageCause::fire, DamageCause::detonation, DamageCause::ramming,
       DamageCause::director);
  name(CompartmentChange::fire_started, CompartmentChange::fire_ended,
       CompartmentChange::flooding_started, CompartmentChange::flooding_ended,
       CompartmentChange::module_disabled, CompartmentChange::module_destroyed,
       CompartmentChange::module_restored);
  name(Refusal::unknown_ship, Refusal::unknown_ship_class, Refusal::unknown_battery,
       Refusal::unknown_shell_type, Refusal::sunk, Refusal::reloading, Refusal::not_on_target,
       Refusal::out_of_range, Refusal::too_many_shells, Refusal::too_many_ships,
       Refusal::out_of_action, Refusal::repair_not_ready, Refusal::wrong_turret_count,
       Refusal::on_land);
  name(Visibility::normal, Visibility::revealed, Visibility::hidden, no_team, team_count);
  using Kind = ClientNotice::Kind;
  name(Kind::dropped, Kind::resumed, Kind::match_gone, Kind::result_lost, Kind::order_unsent);
}

void simulate() {
  const Content content;
  const ShipClassIndex iowa = content.ship_class("iowa");
  const ShellTypeIndex shell = content.shell_type("iowa_ap");
  expect(content.ship_class_name(iowa) == "iowa" && content.shell_type_name(shell) == "iowa_ap");
  const SimulationSettings settings{.rules = "arcade",
                                    .constants = {{"fragments", 4}},
                                    .map_name = "open_sea",
                                    .tick_hz = 20,
                                    .time_scale = 2,
                                    .seed = 3,
                                    .fog_of_war = true};
  Simulation battle(content, settings);

  const Pose pose{
      .position_m = {.x = 0, .y = 0, .z = 0}, .yaw_rad = 0, .pitch_rad = 0, .roll_rad = 0};
  const Drift still{.velocity_mps = {}, .yaw_rate_rad_per_s = 0};
  const Aim aim = battle.aim(shell, {9000, 10, 0}, {16, 1, 0}, {0, 0, 0});
  const std::vector<Command> commands{
      SpawnShip{.ship_class = iowa, .team = 1, .pose = pose, .throttle = 0, .drift = still},
      SpawnShip{.ship_class = iowa, .team = 2, .at_team_spawn = true},
      Steer{.ship_id = 2, .throttle = 1, .rudder = -1},
      AimBattery{.ship_id = 2, .battery = 0, .aim_point_m = aim.aim_point_m},
      FireSalvo{.ship_id = 2, .battery = 9, .shell_type = shell, .aim_point_m = {}},
      LaunchShell{.shell_type = shell,
                  .owner_id = no_ship,
                  .from_m = {9000, 10, 0},
                  .velocity_mps = aim.velocity_mps,
                  .at_s = 0},
      Repair{.ship_id = 1},
      PoseShip{.ship_id = 1,
               .pose = pose,
               .drift = still,
               .teleport = true,
               .turret_turns_rad = {0, 0, 1}},
      DamageShip{.ship_id = 1, .amount = 10, .attacker_id = 2},
      HealShip{.ship_id = 1, .amount = 10},
      TuneShip{
          .ship_id = 1, .visibility = Visibility::revealed, .speed_scale = 1, .reload_scale = 1},
      RemoveShip{.ship_id = 2}};
  const TickReport& report = battle.step(commands);
  const Receipt& launch = report.receipts.at(5);
  expect(report.receipts.at(4).refusal == Refusal::unknown_battery && launch.id == ShellId{1});

  const ShellStatus flying = battle.shells().at(0);
  expect(flying.shell_id == 1 && flying.shell_type == shell && flying.position_m.x < 9000 &&
         flying.velocity_mps.x < 0);
  std::set<std::string> plates;
  while (!battle.shells().empty()) {
    for (const Event& event : battle.step().events) {
      std::visit(Reader{}, event.what);
      expect(event.tick + 1 == battle.tick() && event.time_s <= battle.time_s());
      const auto* hit = std::get_if<PlateHit>(&event.what);
      if (hit != nullptr && event.known_to == Teams::all()) plates.insert(hit->plate);
    }
  }
  expect(aim.in_range && std::abs(battle.time_s() - aim.flight_s) < 1 && plates.contains("belt"));

  const ShipStatus ship = battle.ships().at(0);
  expect(ship.ship_id == ShipId{1} && ship.ship_class == iowa && ship.team == Team{1} &&
         ship.pose == pose && ship.velocity_mps == Vec3{} && ship.turret_turns_rad.at(2) == 1 &&
         ship.hit_points > 0 && !ship.sunk && (ship.seen_by | Teams::only(1)).has(2));
  expect(battle.state_hash() != Simulation(content).state_hash());
  try {
    battle.step({Steer{1, 2, 0}});
    expect(false);
  } catch (const InputError&) {
  }
}

// An engine's own network, which here only hands on to the real one.
class OwnNetwork final : public Network {
 public:
  double now_s() const override { return real.now_s(); }
  std::unique_ptr<Stream> connect(const Address& address, Stream::Reader& reader) override {
    name(&Stream::write, &Stream::Reader::on_bytes, &Stream::Reader::on_end);
    return real.connect(address, reader);
  }
  std::unique_ptr<Timer> call_at(double time_s, std::function<void()> call) override {
    return real.call_at(time_s, std::move(call));
  }
  double random_share() override { return real.random_share(); }

  TcpNetwork real{std::optional<ClientTls>()};
};

void direct(std::uint16_t port) {
  OwnNetwork network;
  std::optional<Vec3> muzzle_m;
  const ClientOptions options{
      .token = [] { return std::string(); },
      .on_notice = [](const ClientNotice& n) { name(n.kind, n.order_id, n.cause); },
      .give_up_s = 0,
      .silence_s = 60,
      .waiting_max = 10};
  std::optional<Client> client;
  const Client::Handler handler = [&](const v1::ServerMessage& message) {
    if (message.has_match_created()) client->direct(message.match_created().match_id());
    if (message.has_joined()) {
      v1::Order order;
      v1::FireShell& shot = *order.mutable_direct()->add_directives()->mutable_fire_shell();
      shot.set_shell_type("iowa_ap");
      shot.mutable_from_m()->set_y(10);
      shot.mutable_velocity_mps()->set_x(700);
      expect(client->give(order) == 1);
    }
    for (const v1::Event& event : message.event_batch().events()) {
      if (event.has_shell_fired()) muzzle_m = arc_position_m(event.shell_fired(), 0);
    }
  };
  client.emplace(network, Address{.host = "127.0.0.1", .port = port}, "Ada", handler, options);
  v1::ClientMessage wish;
  wish.mutable_create_match()->set_kind(v1::MATCH_KIND_STEPPED);
  expect(client->send(wish));
  while (!muzzle_m && !client->end()) network.real.run_for(0.05);

  const Client::Counts counts = client->counts();
  expect(muzzle_m == Vec3{0, 10, 0} && client->match_time_s() && !client->is_away());
  expect(counts.bytes > 0 && counts.events > 0 &&
         counts.lost_events + counts.unknown_events + counts.resumes == 0);
  client->play(0, 1, "iowa");
  client->spectate();
  name(ClientTls{.ca_file = "roots.pem"});
}

}  // namespace

int main(int /*argc*/, char** argv) try {
  name_every_value();
  simulate();
  direct(static_cast<std::uint16_t>(std::stoi(argv[1])));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
