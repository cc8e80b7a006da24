#pragma once

#include <optional>
#include <vector>

#include "proto/messages.hpp"
#include "server/bots/perception/perception.hpp"
#include "server/bots/steering/navigator.hpp"
#include "server/bots/tactics/captain.hpp"
#include "server/bots/weapons/gunner.hpp"
#include "server/bots/weapons/torpedo_launcher.hpp"

namespace broadside {

// Frees the islands of a match's settings, which a bot that has the chart does not need.
void drop_islands(v1::MatchSettings& settings);

// Controls one seat's ship for one match. It turns a player's view into orders, deterministically.
// It decides twice a second, and ignores the snapshots in between.
class BotController {
 public:
  // The content must outlive the controller. It takes the islands from the chart, so `joined` may
  // lack them.
  BotController(const v1::Content& content, v1::Joined joined,
                std::shared_ptr<const bots::Chart> chart);

  // Call this for each event of the recap and of every batch.
  void on_event(const v1::Event& event);

  void set_goal(const BotGoal& goal) { goal_ = goal; }

  // Whether `command` would look at a snapshot of this time. It stays true while there is no ship.
  bool is_due(double time_s) const;

  // The returned orders have no ids.
  std::vector<v1::Order> command(const v1::Snapshot& snapshot);

  // Returns the enemy that the guns have a clear shot at, or null.
  const bots::ObservedShip* current_target() const;

 private:
  void take_over_ship();
  void steer(const v1::ShipState& own, std::vector<v1::Order>& orders);
  void use_equipment(const v1::ShipState& own, std::uint32_t tick,
                     std::vector<v1::Order>& orders) const;
  void use_weapons(const v1::ShipState& own, std::vector<v1::Order>& orders);

  const v1::Content& content_;
  const v1::Joined joined_;
  bots::Perception perception_;
  bots::Captain captain_;
  bots::Navigator navigator_;
  std::vector<bots::Gunner> gunners_;
  std::vector<bots::TorpedoLauncher> launchers_;

  // The gunners and launchers were made for this ship, with its guns' range scaled by this much.
  std::uint32_t ship_id_ = 0;
  double range_scale_ = 1;

  BotGoal goal_;
  v1::Phase phase_ = v1::PHASE_BATTLE;
  bots::Course course_;
  std::optional<double> next_decision_s_;
  double next_steer_s_ = 0;
};

}  // namespace broadside
