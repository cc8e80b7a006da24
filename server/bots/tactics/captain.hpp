#pragma once

#include <cstdint>
#include <optional>

#include "server/bots/tactics/search.hpp"

namespace broadside {

// What a director has told a bot to do. With neither member set, the bot decides for itself.
struct BotGoal {
  std::optional<Vec3> place_m;  // It sails there and stays near, firing at what it sees.
  std::uint32_t target_id = 0;  // It attacks this ship, which is at `place_m`, before any other.
};

namespace bots {

// Where a ship wants to go, before obstacles and torpedoes are considered.
struct Course {
  double heading_deg = 0;
  double throttle = 1;
  Vec3 expected_m;  // Where the guns point while they have no target.
};

// Decides where the ship goes: to a director's goal, to a zone, into a fight, or in search of one.
class Captain {
 public:
  // `caution` is from 0 to 1. The higher it is, the longer the range at which the ship fights.
  Captain(const Chart& chart, double caution) : search_(chart), caution_(caution) {}

  // Call it about once a second. `target` is the enemy that the guns have a clear shot at, or null.
  // `launch_deg` is the heading of a launch that the tubes are waiting to make.
  Course choose_course(const WorldView& world, const BotGoal& goal, const ObservedShip* target,
                       std::optional<double> launch_deg);

 private:
  Course fight(const WorldView& world, const ObservedShip& target);
  Course stalk(const WorldView& world, const KnownZone* zone, std::optional<Vec3> hunted_m,
               std::optional<double> launch_deg);

  Search search_;
  double caution_;
  bool closing_ = true;
};

}  // namespace bots
}  // namespace broadside
