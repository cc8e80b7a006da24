#include "server/bots/bot_controller.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballistics/random.hpp"
#include "server/bots/compass.hpp"
#include "server/bots/tactics.hpp"

namespace broadside {
namespace {

// Each interval is slightly short, so that the snapshot at the round time is not narrowly missed.
constexpr double decision_interval_s = 0.49;
constexpr double steer_interval_s = 0.98;

// A retreating ship turns back at this multiple of its preferred range.
constexpr double opened_range_ratio = 1.6;

// In combat, a ship's armor angle matters more than its place in the formation.
constexpr double pull_in_combat = 0.2;

// A repair is saved for flooding, or for at least two fires or disabled modules.
bool wants_repair(const v1::ShipState& own) {
  return own.repair_in_s() == 0 &&
         (own.flooding_size() > 0 || own.burning_size() + own.disabled_size() > 1);
}

// Multiples of the golden ratio spread any number of bots evenly: their salvos over the reload, and
// their decisions over the ticks.
double stagger(std::uint32_t seat_id) { return std::fmod((seat_id - 1) * std::numbers::phi, 1); }

}  // namespace

BotController::BotController(const v1::Content& content, v1::Joined joined)
    : content_(content),
      joined_(std::move(joined)),
      perception_(content, joined_),
      search_(perception_.world().chart),
      preferred_range_share_(
          Random(joined_.match_id(), Purpose::bot, {joined_.seat_id()}).uniform(0.2, 0.35)) {}

void BotController::on_event(const v1::Event& event) {
  if (event.has_phase_changed()) is_held_ = event.phase_changed().phase() != v1::PHASE_ENDING;
  if (event.has_match_started()) is_held_ = false;
  perception_.on_event(event);
}

std::vector<v1::Order> BotController::command(const v1::Snapshot& snapshot) {
  const double time_s = snapshot.time_s();
  if (is_held_ || (next_decision_s_ && time_s < *next_decision_s_)) return {};
  const v1::ShipState* const own = perception_.look(snapshot);
  if (own == nullptr) return {};
  const double delay = next_decision_s_ ? 0 : stagger(joined_.seat_id());
  if (!next_decision_s_) create_gunners(*perception_.own_class(), time_s);
  next_decision_s_ = time_s + decision_interval_s * (1 + delay);

  std::vector<v1::Order> orders;
  if (time_s >= next_steer_s_) {
    next_steer_s_ = time_s + steer_interval_s;
    steer(*own, orders);
    if (wants_repair(*own)) orders.emplace_back().mutable_repair();
  }
  for (bots::Gunner& gunner : gunners_) {
    gunner.prefer(goal_.target_id);
    gunner.command(perception_.world(), *own, goal_m_, orders);
  }
  return orders;
}

void BotController::create_gunners(const v1::ShipClass& ship_class, double time_s) {
  for (int battery = 0; battery < ship_class.batteries_size(); ++battery) {
    if (ship_class.batteries(battery).kind() > v1::BATTERY_KIND_GUNS) continue;
    const double delay_s = stagger(joined_.seat_id()) * ship_class.batteries(battery).reload_s();
    gunners_.emplace_back(content_, joined_.settings(), ship_class, battery, time_s + delay_s);
  }
}

// Returns the enemy that the guns have a clear shot at, or null.
const bots::ObservedShip* BotController::current_target() const {
  const std::vector<bots::ObservedShip>& enemies = perception_.world().enemies;
  for (const bots::Gunner& gunner : gunners_) {
    const auto target = std::ranges::find(enemies, gunner.target_id(), &bots::ObservedShip::id);
    if (target != enemies.end()) return &*target;
  }
  return nullptr;
}

double BotController::choose_heading_deg() {
  const bots::WorldView& world = perception_.world();
  if (!world.enemies.empty()) search_.start_over();
  const bots::ObservedShip* const target = current_target();
  if (goal_.place_m && (target == nullptr || target->id != goal_.target_id)) {
    goal_m_ = *goal_.place_m;
    return flocking_heading_deg(world, bots::heading_deg(goal_m_ - world.own.position_m), 0);
  }
  if (target == nullptr) {
    goal_m_ = search_.goal_m(world);
    return flocking_heading_deg(world, bots::heading_deg(goal_m_ - world.own.position_m), 1);
  }
  goal_m_ = target->position_m;
  const double preferred_m = preferred_range_share_ * world.own.profile->reach_m;
  closing_ = world.range_m(goal_m_) > preferred_m * (closing_ ? 1 : opened_range_ratio);
  return flocking_heading_deg(world, fighting_heading_deg(world, *target, closing_),
                              pull_in_combat);
}

void BotController::steer(const v1::ShipState& own, std::vector<v1::Order>& orders) {
  const bots::Helm helm = navigator_.steer(perception_.world(), choose_heading_deg());
  if (helm.throttle == own.throttle() && helm.rudder == own.rudder()) return;
  v1::Steer& order = *orders.emplace_back().mutable_steer();
  order.set_throttle(helm.throttle);
  order.set_rudder(helm.rudder);
}

}  // namespace broadside
