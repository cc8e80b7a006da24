#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "proto/messages.hpp"
#include "server/bots/gunner.hpp"

namespace broadside {

// Fights one ship through one match: a player's view in, orders out. The same view gives the same
// orders. It keeps the nearest enemy at a range that it likes, with its belt angled.
class Captain {
 public:
  // The content must outlive it.
  Captain(const v1::Content& content, v1::Joined joined);

  // For the events of the recap and of each batch.
  void hear(const v1::Event& event);

  // The orders have no ids yet.
  std::vector<v1::Order> command(const v1::Snapshot& snapshot);

 private:
  struct Station {
    std::uint32_t battery;
    Gunner gunner;
    double hold_until_s;
  };

  void take_command(const v1::ShipClass& ship_class, double time_s);
  const v1::ShipState* nearest_enemy(const v1::Snapshot& snapshot, const v1::ShipState& own) const;
  double wanted_bearing_deg(double range_m);
  std::optional<v1::Order> steer(const v1::ShipState& own, const v1::ShipState& target);
  static std::optional<v1::Order> fire(Station& station, const v1::ShipState& own,
                                       const v1::ShipState& target, double time_s);

  const v1::Content& content_;
  const v1::Joined joined_;
  std::map<std::uint32_t, std::uint32_t> teams_;  // By ship.
  std::vector<Station> stations_;

  double reach_m_ = 0;
  double liked_range_m_ = 0;
  double angling_deg_ = 0;
  bool closing_ = true;
  double next_steer_s_ = 0;
};

}  // namespace broadside
