#include "server/battle/torpedoes/run.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "server/battle/shells/contact.hpp"
#include "server/battle/torpedoes/blast.hpp"

namespace broadside {
namespace {

// Takes one torpedo through one tick.
struct TorpedoStep {
  const Torpedo& torpedo;
  const ShellType& type;
  std::span<const ArmorCollider> colliders;
  PendingHits& pending;
  const TickContext& context;

  // Returns whether the torpedo ended.
  bool run() const {
    const double expires_s = time_after_s(type.torpedo.range_m);
    const Waypoint from = waypoint_at(context.tick_start_s());
    const Waypoint to = waypoint_at(std::clamp(expires_s, from.time_s, context.tick_end_s()));
    const Map* const map = context.map();
    const auto land = map != nullptr ? map->first_land({from.point_m, to.point_m}) : std::nullopt;
    const double width_m = context.rules().shell_width_share * type.caliber_mm / 1000;
    const std::vector<Contact> plates =
        Obstacles(colliders, torpedo.owner_id, width_m).plates(from, to);

    if (!plates.empty() && plates.front().crossing.along <= land.value_or(1)) {
      strike(plates.front());
    } else if (land) {
      end(EndReason::terrain, time_between(from, to, *land));
    } else if (expires_s <= to.time_s) {
      end(EndReason::expired, to.time_s);
    } else {
      return false;
    }
    return true;
  }

 private:
  double time_after_s(double run_m) const {
    return torpedo.launched_s + run_m / type.muzzle_speed_mps;
  }

  Waypoint waypoint_at(double time_s) const { return {time_s, torpedo.position_m(time_s)}; }

  void end(EndReason reason, double time_s, std::optional<TorpedoHit> hit = {}) const {
    context.emit(time_s,
                 TorpedoEnded{torpedo.id, reason, torpedo.position_m(time_s), std::move(hit)});
  }

  void strike(const Contact& contact) const {
    const ArmorCollider& ship = *contact.collider;
    Burst burst{contact.crossing.point_m, -contact.crossing.normal, contact.crossing.plate};
    if (contact.part) {
      const CoordinateFrame turret = contact.frame();
      const CoordinateFrame hull = ship.frame_at(contact.time_s);
      burst.point_m = hull.ship_from_world(turret.world_from_ship(burst.point_m));
      burst.inward = hull.turn_to_ship(turret.turn_to_world(burst.inward));
    }
    TorpedoHit hit{ship.ship_id(), contact.plate().name, burst.point_m};
    if (contact.time_s < time_after_s(type.torpedo.arming_m)) {
      return end(EndReason::dud, contact.time_s, std::move(hit));
    }

    const Blast blast = trace_blast(ship.ship_class(), burst, context.rules());
    const BlastPath path = blast.to_vitals.value_or(BlastPath{});
    if (blast.to_vitals) hit.vitals = ship.ship_class().compartments[path.compartment].name;
    hit.depth_m = path.depth_m;
    hit.plates = path.plates;
    hit.depth_share = path.depth_share;
    hit.plates_share = path.plates_share;
    hit.damage_share = blast.damage_share;
    end(EndReason::burst, contact.time_s, std::move(hit));
    add_harm(blast, burst.point_m, ship.ship_id(), contact.time_s);
  }

  void add_harm(const Blast& blast, Vec3 ship_point_m, ShipId ship_id, double time_s) const {
    const Rules& rules = context.rules();
    const double damage = type.damage * torpedo.damage_scale;
    const Attribution attribution{
        .time_s = time_s, .attacker_id = torpedo.owner_id, .torpedo_id = torpedo.id};
    pending.damage.push_back(
        {attribution, ship_id, blast.holed, DamageClass::penetration, damage * blast.damage_share});
    const auto add_effect = [&](std::uint32_t compartment, const auto& what) {
      pending.effects.push_back({attribution, ship_id, compartment, what});
    };
    if (blast.holed) {
      const double radius_m = rules.torpedo_hole_calibers * type.caliber_mm / 2000;
      add_effect(*blast.holed,
                 PendingEffect::Hole{ship_point_m, std::numbers::pi * radius_m * radius_m, true});
    }
    for (const BlastPath& path : blast.to_modules) {
      add_effect(path.compartment,
                 PendingEffect::Fragments{damage * rules.direct_harm_share * path.share()});
    }
  }
};

}  // namespace

std::vector<Torpedo> run_torpedoes(std::span<const ArmorCollider> colliders, PendingHits& pending,
                                   const TickContext& context) {
  std::vector<Torpedo> ended;
  std::erase_if(context.state.torpedoes, [&](const Torpedo& torpedo) {
    const TorpedoStep step{torpedo, context.catalog.shell_types[torpedo.shell_type], colliders,
                           pending, context};
    if (!step.run()) return false;
    ended.push_back(torpedo);
    return true;
  });
  return ended;
}

}  // namespace broadside
