#include "tests/server/bots/bot_battle.hpp"

#include <algorithm>
#include <utility>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"
#include "server/battle/vision/event_cursor.hpp"
#include "server/bots/bot_controller.hpp"
#include "server/wire/content.hpp"
#include "server/wire/events.hpp"
#include "server/wire/orders.hpp"
#include "server/wire/snapshot.hpp"

namespace broadside::test {
namespace {

constexpr ShipId fleet_size = 12;
constexpr double duration_s = 1800;
constexpr double stall_radius_m = 100;
constexpr std::uint32_t ticks_per_flush = 3;
constexpr std::uint32_t ticks_per_s = 30;

Pose tight_spot(const Map& map, Random& random) {
  for (;;) {
    const Vec3 at_m{map.size_x_m * random.uniform(-0.5, 0.5), 0,
                    map.size_z_m * random.uniform(-0.5, 0.5)};
    const bool is_tight = map.is_near_land(at_m, 500) || !map.holds(at_m, 350);
    if (is_tight && map.holds(at_m, 150) && !map.is_near_land(at_m, 150)) {
      return {.position_m = at_m, .yaw_rad = radians(random.uniform(-180, 180))};
    }
  }
}

class BotBattleRun {
 public:
  BotBattleRun(const std::shared_ptr<const Catalog>& catalog, std::uint32_t map, std::uint64_t seed,
               Start start)
      : battle_({.time_scale = 2.75, .seed = seed, .map = map, .fog_of_war = true}, catalog),
        content_(to_wire(*catalog)),
        truce_s_(start == Start::in_trouble ? 600 : 0) {
    Random random(seed, Purpose::bot, {});
    std::vector<Command> spawns;
    for (ShipId pair = 0; pair < fleet_size; ++pair) {
      const auto ship_class =
          static_cast<std::uint32_t>(random.bits() % catalog->ship_classes.size());
      for (const Team team : {1, 2}) {
        spawns.emplace_back(SpawnShip{.ship_class = ship_class,
                                      .team = team,
                                      .pose = tight_spot(catalog->maps[map], random),
                                      .throttle = 1,
                                      .at_team_spawn = start == Start::at_spawns});
      }
    }
    battle_.step(spawns);
    for (const Ship& ship : ships()) seat_bot(ship);
  }

  BotBattleReport play(const std::function<void(const Battle&)>& watch) {
    std::vector<Command> on_the_way;
    while (time_s() < duration_s && is_afloat(1) && is_afloat(2)) {
      const std::vector<Command> arrived = std::exchange(on_the_way, ask_bots());
      step(arrived);
      for (std::uint32_t tick = 1; tick < ticks_per_flush; ++tick) step({});
      if (battle_.state().tick % ticks_per_s >= ticks_per_flush) continue;
      for (const Ship& ship : ships()) inspect(ship);
      if (watch) watch(battle_);
    }
    report_.ended_by_sinking = !is_afloat(1) || !is_afloat(2);
    report_.duration_s = time_s();
    return report_;
  }

 private:
  struct LastMovement {
    Vec3 position_m;
    double since_s;
  };

  const std::vector<Ship>& ships() const { return battle_.state().ships; }
  double time_s() const { return battle_.settings().time_s(battle_.state().tick); }

  bool is_afloat(Team team) const {
    return std::ranges::any_of(ships(),
                               [&](const Ship& ship) { return ship.team == team && !ship.sunk; });
  }

  void seat_bot(const Ship& own) {
    v1::Joined joined;
    joined.set_match_id(static_cast<std::uint32_t>(battle_.settings().seed));
    joined.set_seat_id(own.id);
    joined.set_ship_id(own.id);
    joined.set_team(own.team);
    *joined.mutable_settings() = to_wire(battle_.settings(), battle_.catalog());
    BotController& controller = *controllers_.emplace_back(
        std::make_unique<BotController>(content_, joined, bots::chart_of(joined.settings())));
    for (const Ship& ship : ships()) {
      v1::Event event;
      event.mutable_ship_joined()->set_ship_id(ship.id);
      event.mutable_ship_joined()->set_team(ship.team);
      event.mutable_ship_joined()->set_ship_class(
          battle_.catalog().ship_classes[ship.ship_class].name);
      controller.on_event(event);
    }
    last_movements_.push_back({own.pose.position_m, 0});
  }

  std::vector<Command> ask_bots() {
    std::vector<Command> commands;
    for (const Team team : {1, 2}) {
      write_snapshot(battle_, team, view_);
      for (const Ship& ship : ships()) {
        if (ship.team != team) continue;
        for (const v1::Order& order : controllers_[ship.id - 1]->command(view_)) {
          if (order.has_fire() && time_s() < truce_s_) continue;
          commands.push_back(command_for(order, ship.id));
        }
      }
    }
    return commands;
  }

  Command command_for(const v1::Order& order, ShipId id) {
    ++report_.orders;
    if (order.has_fire()) ++report_.salvos;
    return std::get<Command>(to_command(order, ships()[id - 1], battle_.catalog()));
  }

  void step(std::span<const Command> commands) {
    const TickReport& tick = battle_.step(commands);
    for (const Receipt& receipt : tick.receipts) {
      // A ship can sink while its order is in transit.
      if (receipt.refusal && receipt.refusal != Refusal::sunk) ++report_.refused_orders;
    }
    for (EventCursor cursor(tick); !cursor.is_at_end();) {
      const auto [event, is_redacted] = cursor.next();
      if (!is_redacted) count(event);
      const v1::Event emitted = to_wire(event, battle_);
      for (const Ship& ship : ships()) {
        if (event.known_to.has(ship.team)) controllers_[ship.id - 1]->on_event(emitted);
      }
    }
  }

  void count(const Event& event) {
    if (std::holds_alternative<PlateHit>(event.what)) {
      if (!report_.first_hit_s) report_.first_hit_s = event.time_s;
    } else if (const auto* const ended = std::get_if<ShellEnded>(&event.what)) {
      ++report_.shells;
      if (ended->reason == EndReason::terrain) ++report_.shells_on_land;
    } else if (const auto* const collided = std::get_if<ShipsCollided>(&event.what)) {
      ++(collided->other_ship_id == no_ship ? report_.groundings : report_.collisions);
    } else if (const auto* const damage = std::get_if<DamageDealt>(&event.what)) {
      if (damage->cause != DamageCause::shell) return;
      const bool friendly =
          ships()[damage->ship_id - 1].team == ships()[damage->attacker_id - 1].team;
      ++(friendly ? report_.friendly_hits : report_.hits);
    }
  }

  void inspect(const Ship& ship) {
    if (ship.sunk) return;
    ++report_.ship_s;
    const Map& map = battle_.catalog().maps[*battle_.settings().map];
    const Vec3 at_m = ship.pose.position_m;
    report_.nearest_border_m =
        std::min({report_.nearest_border_m, map.size_x_m / 2 - std::abs(at_m.x),
                  map.size_z_m / 2 - std::abs(at_m.z)});
    if (map.is_near_land(at_m, 0)) ++report_.ships_on_land;

    LastMovement& last_movement = last_movements_[ship.id - 1];
    if (level_length(at_m - last_movement.position_m) > stall_radius_m)
      last_movement = {at_m, time_s()};
    report_.longest_stall_s = std::max(report_.longest_stall_s, time_s() - last_movement.since_s);
  }

  Battle battle_;
  const v1::Content content_;
  const double truce_s_;
  std::vector<std::unique_ptr<BotController>> controllers_;
  std::vector<LastMovement> last_movements_;
  v1::Snapshot view_;
  BotBattleReport report_;
};

}  // namespace

BotBattleReport fight(const std::shared_ptr<const Catalog>& catalog, std::uint32_t map,
                      std::uint64_t seed, Start start,
                      const std::function<void(const Battle&)>& watch) {
  return BotBattleRun(catalog, map, seed, start).play(watch);
}

}  // namespace broadside::test
