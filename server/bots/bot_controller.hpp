#pragma once

#include <optional>
#include <vector>

#include "proto/messages.hpp"
#include "server/bots/gunner.hpp"
#include "server/bots/navigator.hpp"
#include "server/bots/perception.hpp"
#include "server/bots/search.hpp"

namespace broadside {

// What a director has told a bot to do. With neither member set, the bot decides for itself.
struct BotGoal {
  std::optional<Vec3> place_m;  // It sails there and stays near, firing at what it sees.
  std::uint32_t target_id = 0;  // It attacks this ship, which is at `place_m`, before any other.
};

// Controls one ship for one match. It turns a player's view into orders, deterministically. It
// decides twice a second, and ignores the snapshots in between.
class BotController {
 public:
  // The content must outlive the controller.
  BotController(const v1::Content& content, v1::Joined joined);

  // Call this for each event of the recap and of every batch.
  void on_event(const v1::Event& event);

  void set_goal(const BotGoal& goal) { goal_ = goal; }

  // The returned orders have no ids.
  std::vector<v1::Order> command(const v1::Snapshot& snapshot);

 private:
  void create_gunners(const v1::ShipClass& ship_class, double time_s);
  const bots::ObservedShip* current_target() const;
  double choose_heading_deg();
  void steer(const v1::ShipState& own, std::vector<v1::Order>& orders);

  const v1::Content& content_;
  const v1::Joined joined_;
  bots::Perception perception_;
  bots::Search search_;
  bots::Navigator navigator_;
  std::vector<bots::Gunner> gunners_;

  BotGoal goal_;
  bool is_held_ = false;          // The battle has not started.
  double preferred_range_share_;  // A share of the guns' maximum range.
  bool closing_ = true;
  Vec3 goal_m_;  // The enemy's position, or the place to search.
  std::optional<double> next_decision_s_;
  double next_steer_s_ = 0;
};

}  // namespace broadside
