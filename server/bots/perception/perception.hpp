#pragma once

#include <cstdint>
#include <map>

#include "proto/messages.hpp"
#include "server/bots/perception/world_view.hpp"

namespace broadside::bots {

// A chart can take megabytes, so the bots on one map share it.
std::shared_ptr<const Chart> chart_of(const v1::MatchSettings& settings);

// Maintains a WorldView from the events and snapshots that one player receives.
class Perception {
 public:
  // The content must outlive this object.
  Perception(const v1::Content& content, const v1::Joined& joined,
             std::shared_ptr<const Chart> chart);

  void on_event(const v1::Event& event);

  // Updates the view. Returns the player's own ship in the snapshot, or null if it is not afloat.
  const v1::ShipState* look(const v1::Snapshot& snapshot);

  const WorldView& world() const { return world_; }

  // Returns null until the player's ship has joined.
  const v1::ShipClass* own_class() const;

 private:
  struct KnownShip {
    std::uint32_t team;
    const v1::ShipClass* ship_class;
    Profile profile;
  };

  bool is_enemy(const KnownShip& entry) const { return entry.team != team_ && entry.team != 0; }
  void add_ship(const v1::ShipJoined& ship);
  void add_sighting(const v1::ShellFired& shell, double time_s);
  void add_torpedo(const v1::TorpedoSeen& torpedo, double time_s);
  void add_smoke(const v1::SmokeSeen& puff);
  void update_zone(const v1::ZoneChanged& changed);
  void update_own(const v1::ShipState& own, const KnownShip& entry);
  void remove_ship(std::uint32_t ship_id);
  void forget_searched_sightings();

  const v1::Content* content_;
  std::uint32_t team_;
  std::uint32_t seat_id_;
  std::uint32_t ship_id_;                      // The seat's latest ship.
  std::vector<KnownZone> map_zones_;           // Each counts only once an event has named it.
  std::map<std::uint32_t, KnownShip> roster_;  // Keyed by ship id.
  WorldView world_;
};

}  // namespace broadside::bots
