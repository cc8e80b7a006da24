#include "server/bots/bot_controller.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "ballistics/random.hpp"
#include "server/bots/steering/evasion.hpp"
#include "server/bots/tactics/consumables.hpp"
#include "server/bots/tactics/stealth.hpp"

namespace broadside {
namespace {

// Each interval is slightly short, so that the snapshot at the round time is not narrowly missed.
constexpr double decision_interval_s = 0.49;
constexpr double steer_interval_s = 0.98;

// A repair is saved for flooding, or for at least two fires or disabled modules. One fire is enough
// if no more are likely, or if it could sink the ship.
bool wants_repair(const bots::WorldView& world, const v1::ShipState& own) {
  const bool one_is_enough = !world.is_detected || world.own.health < 0.25;
  return own.repair_in_s() == 0 &&
         (own.flooding_size() > 0 || own.burning_size() + own.disabled_size() > 1 ||
          (own.burning_size() > 0 && one_is_enough));
}

// Multiples of the golden ratio spread any number of bots evenly: their salvos over the reload, and
// their decisions over the ticks.
double stagger(std::uint32_t seat_id) { return std::fmod((seat_id - 1) * std::numbers::phi, 1); }

}  // namespace

void drop_islands(v1::MatchSettings& settings) {
  if (!settings.has_sea_map()) return;
  auto& islands = *settings.mutable_sea_map()->mutable_islands();
  islands.DeleteSubrange(0, islands.size());
}

BotController::BotController(const v1::Content& content, v1::Joined joined,
                             std::shared_ptr<const bots::Chart> chart)
    : content_(content),
      joined_(std::move(joined)),
      perception_(content, joined_, std::move(chart)),
      captain_(*perception_.world().chart,
               Random(joined_.match_id(), Purpose::bot, {joined_.seat_id()}).uniform()) {}

void BotController::on_event(const v1::Event& event) {
  if (event.has_phase_changed()) phase_ = event.phase_changed().phase();
  if (event.has_match_started()) phase_ = v1::PHASE_BATTLE;
  perception_.on_event(event);
}

bool BotController::is_due(double time_s) const {
  const bool has_started = phase_ == v1::PHASE_BATTLE || phase_ == v1::PHASE_ENDING;
  return has_started && (!next_decision_s_ || time_s >= *next_decision_s_);
}

std::vector<v1::Order> BotController::command(const v1::Snapshot& snapshot) {
  const double time_s = snapshot.time_s();
  if (!is_due(time_s)) return {};
  const v1::ShipState* const own = perception_.look(snapshot);
  if (own == nullptr) return {};
  if (ship_id_ != own->ship_id() || range_scale_ != perception_.world().range_scale)
    take_over_ship();
  const double delay = next_decision_s_ ? 0 : stagger(joined_.seat_id());
  next_decision_s_ = time_s + decision_interval_s * (1 + delay);

  std::vector<v1::Order> orders;
  if (time_s >= next_steer_s_) {
    next_steer_s_ = time_s + steer_interval_s;
    steer(*own, orders);
    if (phase_ == v1::PHASE_BATTLE) use_equipment(*own, snapshot.tick(), orders);
  }
  if (phase_ == v1::PHASE_BATTLE) use_weapons(*own, orders);
  return orders;
}

// The first salvo is staggered only in a new ship.
void BotController::take_over_ship() {
  const bots::WorldView& world = perception_.world();
  const v1::ShipClass& ship_class = *perception_.own_class();
  const bool is_new = std::exchange(ship_id_, world.own.id) != world.own.id;
  range_scale_ = world.range_scale;
  if (is_new) navigator_ = {};
  gunners_.clear();
  launchers_.clear();
  for (int index = 0; index < ship_class.batteries_size(); ++index) {
    const v1::Battery& battery = ship_class.batteries(index);
    if (bots::is_manned_guns(battery)) {
      const double delay_s = is_new ? stagger(joined_.seat_id()) * battery.reload_s() : 0;
      gunners_.emplace_back(content_, joined_.settings(), ship_class, index, range_scale_,
                            world.time_s + delay_s, joined_.match_id());
    } else if (battery.kind() == v1::BATTERY_KIND_TUBES) {
      launchers_.emplace_back(content_, joined_.settings(), ship_class, index);
    }
  }
}

const bots::ObservedShip* BotController::current_target() const {
  const std::vector<bots::ObservedShip>& enemies = perception_.world().enemies;
  for (const bots::Gunner& gunner : gunners_) {
    const auto target = std::ranges::find(enemies, gunner.target_id(), &bots::ObservedShip::id);
    if (target != enemies.end()) return &*target;
  }
  return nullptr;
}

void BotController::steer(const v1::ShipState& own, std::vector<v1::Order>& orders) {
  const bots::WorldView& world = perception_.world();
  std::optional<double> launch_deg;
  for (const bots::TorpedoLauncher& launcher : launchers_) {
    if (!launch_deg) launch_deg = launcher.launch_deg();
  }
  course_ = captain_.choose_course(world, goal_, current_target(), launch_deg);
  const bots::Helm helm =
      evade_torpedoes(world, navigator_.steer(world, course_.heading_deg, course_.throttle));
  if (helm.throttle == own.throttle() && helm.rudder == own.rudder()) return;
  v1::Steer& order = *orders.emplace_back().mutable_steer();
  order.set_throttle(helm.throttle);
  order.set_rudder(helm.rudder);
}

void BotController::use_equipment(const v1::ShipState& own, std::uint32_t tick,
                                  std::vector<v1::Order>& orders) const {
  const v1::ShipClass& ship_class = *perception_.own_class();
  if (wants_repair(perception_.world(), own)) orders.emplace_back().mutable_repair();
  if (const auto* const consumable = choose_consumable(perception_.world(), ship_class, own, tick))
    orders.emplace_back().mutable_use_consumable()->set_name(consumable->name());

  // This also undoes the order of a player who left the secondaries silenced.
  const bool has_secondaries =
      std::ranges::count(ship_class.batteries(), v1::BATTERY_KIND_SECONDARY, &v1::Battery::kind) >
      0;
  if (has_secondaries &&
      (own.secondary_target_id() != goal_.target_id || own.secondaries_hold_fire())) {
    orders.emplace_back().mutable_set_secondaries()->set_target_id(goal_.target_id);
  }
}

// A ship that a director has sent somewhere fires at what it sees, even if that gives it away.
void BotController::use_weapons(const v1::ShipState& own, std::vector<v1::Order>& orders) {
  const bots::WorldView& world = perception_.world();
  const bool may_fire = goal_.place_m || !should_hold_fire(world);
  for (bots::Gunner& gunner : gunners_) {
    gunner.prefer(goal_.target_id);
    gunner.command(world, own, course_.expected_m, may_fire, orders);
  }
  for (bots::TorpedoLauncher& launcher : launchers_) {
    launcher.command(world, own, goal_.target_id, orders);
  }
}

}  // namespace broadside
