// Whether a shell is in air, in water or dry inside a ship, and which compartment it is in.

#include <algorithm>

#include "ballistics/aiming.hpp"
#include "ballistics/math.hpp"
#include "server/battle/shells/leg.hpp"
#include "server/battle/shells/shell_stepper.hpp"

namespace broadside {
namespace {

// A shell has gone into the sea once it is this far down. So a deck at the sea's very level is met
// first, and a compartment that ends there is already around it.
constexpr double sea_skin_m = 2 * grid_m;

// Files give positions to the millimeter, so a compartment may miss its armor by this much.
constexpr double rounding_m = 1.5e-3;

}  // namespace

// Where the path itself, not its chord, goes into the sea or out of it.
std::optional<Waypoint> ShellStepper::surface_before(const Waypoint& end) const {
  const Leg& leg = shell_.leg;
  const auto at_height = [&](double time_s, double y_m) {
    Waypoint at = time_s > here_.time_s ? waypoint_at(std::min(time_s, end.time_s)) : here_;
    at.point_m.y = y_m;
    return at;
  };
  if (shell_.medium == Medium::water) {
    const double up_s = leg.start_s + WaterRun(model_, leg.start).surfaces_s() / time_scale_;
    if (up_s > end.time_s) return std::nullopt;
    return at_height(up_s, std::max(0.0, here_.point_m.y));
  }
  if (shell_.medium == Medium::dry || end.point_m.y >= 0) return std::nullopt;
  if (here_.point_m.y < 0) {
    // After a ricochet off a plate at the sea's level, it may start slightly below that.
    if (state_at(here_.time_s).velocity_mps.y > 0) return std::nullopt;
    return at_height(here_.time_s, std::min(-sea_skin_m, here_.point_m.y));
  }
  const double down =
      arc_of(leg, time_scale_)
          .meet_plane({}, {0, 1, 0}, share_of(leg, here_.time_s), share_of(leg, end.time_s));
  return at_height(time_at(leg, down), -sea_skin_m);
}

// The shell has come down to the sea's level through the air, and is at the start of a leg.
void ShellStepper::meet_sea(Vec3 velocity_mps) {
  const Waypoint probe = probe_ahead(here_, direction(velocity_mps));
  if (!rules_.ruleset->has_skips_and_near_misses || compartments_.holds(probe)) {
    return go_below(probe);
  }
  const Waypoint surface{here_.time_s, {here_.point_m.x, 0, here_.point_m.z}};
  WaterEntered entered{shell_.id, surface.point_m, fall_deg(velocity_mps)};
  switch (model_.type().kind) {
    case ShellKind::ap:
      // Skips count as ricochets, or a shell would skip ever more often as it slows.
      if (entered.fall_deg >= rules_.skip_below_deg || entered.fall_deg == 0 ||
          shell_.ricochets >= rules_.ricochets_max) {
        break;
      }
      ++shell_.ricochets;
      entered.skip_velocity_mps =
          Vec3{velocity_mps.x, -velocity_mps.y, velocity_mps.z} * rules_.skip_speed_share;
      start_leg(here_, *entered.skip_velocity_mps);
      return emit(surface.time_s, entered);
    case ShellKind::he:
      emit(surface.time_s, entered);
      return end(EndReason::burst, surface, std::nullopt);
    case ShellKind::sap:
    case ShellKind::torpedo:
      break;
  }
  go_below(probe);
}

// The shell must be at the start of a leg. It is dry if a compartment holds `probe`.
void ShellStepper::go_below(const Waypoint& probe) {
  const bool was_in_water = shell_.medium == Medium::water;
  shell_.medium = compartments_.holds(probe) ? Medium::dry : Medium::water;
  if (shell_.medium == Medium::dry || was_in_water) return;

  Waypoint entry = here_;
  if (entry.point_m.y == -sea_skin_m) entry.point_m.y = 0;
  emit(entry.time_s,
       WaterEntered{shell_.id, entry.point_m, fall_deg(shell_.leg.start.velocity_mps)});
  if (!has_delay_fuze(model_.type().kind)) return end(EndReason::splash, entry, std::nullopt);
  arm_fuze(here_.time_s);
}

// Sets the medium where no crossing has decided it: after a launch under the sea, a ricochet, or a
// ship that has sunk or been moved since the last substep.
void ShellStepper::check_medium() {
  if (here_.point_m.y >= 0) return;
  const Vec3 velocity_mps = state_at(here_.time_s).velocity_mps;
  if (shell_.medium == Medium::unknown) {
    start_leg(here_, velocity_mps);
    return go_below(here_);
  }
  if (compartments_.holds(here_) == (shell_.medium == Medium::dry)) return;
  const std::optional<Waypoint> ahead = probe_in_the_open(here_, direction(velocity_mps));
  if (!ahead || medium_at(here_, *ahead) == shell_.medium) return;
  start_leg(here_, velocity_mps);
  record_entries(*ahead);
  go_below(*ahead);
}

Medium ShellStepper::medium_at(const Waypoint& at, const Waypoint& probe) const {
  if (at.point_m.y >= 0) return Medium::air;
  return compartments_.holds(probe) ? Medium::dry : Medium::water;
}

// Records the compartments that the shell enters on the way to a waypoint, up to a share of that
// way. It stops at the first change of medium.
std::optional<ShellStepper::MediumChange> ShellStepper::follow_compartments(const Waypoint& to,
                                                                            double along_max) {
  if (shell_.medium == Medium::air && !shell_.is_entering()) return std::nullopt;
  const double length_m = length(to.point_m - here_.point_m);
  for (const SurfaceCrossing& crossing : compartments_.surface_crossings(here_, to)) {
    const double along = crossing.along;
    if (along >= along_max || (along_max - along) * length_m < rules_.compartment_probe_m) break;
    const ArmorCollider* const collider = crossing.collider;
    const Waypoint at = crossing.waypoint();
    if (last_change_m_ && length(at.point_m - *last_change_m_) < slack_m) continue;
    const Vec3 heading = direction(relative_velocity_mps(at, *collider, hull_part));
    const std::optional<Waypoint> probe = probe_in_the_open(at, heading);
    if (!probe) continue;
    record_entries(*probe);
    // The new waypoint is slightly off the chord, so the way to it must be tested too.
    if (shell_.medium != Medium::air && medium_at(at, *probe) != shell_.medium &&
        obstacles_.contacts(here_, at).empty()) {
      return MediumChange{collider, at, heading, *probe};
    }
  }
  return std::nullopt;
}

void ShellStepper::cross_surface(const MediumChange& change) {
  const auto& [collider, at, heading, probe] = change;
  last_change_m_ = at.point_m;
  start_leg(at, state_at(at.time_s).velocity_mps);
  if (at.point_m.y >= 0) {
    shell_.medium = Medium::air;
    return;
  }
  // Without a hole in a plate, it has only passed through a compartment that juts out.
  const Waypoint behind{at.time_s, at.point_m - heading * slack_m};
  const auto holed = collider->compartment_at(shell_.medium == Medium::dry ? behind : probe);
  if (holed && entry_into(*collider) != nullptr) {
    add_hole(damage_source(), *collider, *holed, {std::max(last_event_s_, at.time_s), at.point_m},
             rules_.hole_calibers);
  }
  go_below(probe);
}

Waypoint ShellStepper::probe_ahead(const Waypoint& from, Vec3 heading) const {
  const auto probe = compartments_.probe(from, heading, rules_.compartment_probe_m);
  return probe ? probe->at : from;
}

// Returns nothing if a plate is just ahead, since a surface so near to a plate counts as lying on
// it.
std::optional<Waypoint> ShellStepper::probe_in_the_open(const Waypoint& from, Vec3 heading) const {
  const auto probe = compartments_.probe(from, heading, rules_.compartment_probe_m);
  return probe && !probe->meets_plate ? std::optional(probe->at) : std::nullopt;
}

std::optional<Waypoint> ShellStepper::probe_beyond(const Gap& gap, const Hit& hit) const {
  const Plate& plate = gap.plates.back().plate();
  const double slab_m = plate.solid ? plate.thickness_mm / 1000 : 0;
  const double cosine = std::max(0.1, math::sin_cos(radians(hit.verdict.obliquity_deg)).cos);
  const auto probe =
      compartments_.probe(gap.after, hit.heading_out, rules_.compartment_probe_m + slab_m / cosine);
  return probe ? std::optional(probe->at) : std::nullopt;
}

// Until its first ricochet, the line behind a shell is its own path.
std::optional<Waypoint> ShellStepper::probe_before(const Gap& gap, const Hit& hit,
                                                   double reach_m) const {
  if (shell_.ricochets == 0) {
    return compartments_.probe_through_stack(gap.before, -hit.heading, reach_m).at;
  }
  const auto probe = compartments_.probe(gap.before, -hit.heading, reach_m);
  return probe ? std::optional(probe->at) : std::nullopt;
}

std::optional<Waypoint> ShellStepper::probe_before(const Gap& gap, const Hit& hit) const {
  return probe_before(gap, hit, rules_.compartment_probe_m);
}

// Where a shell that a plate stops counts as being. If a compartment's surface lies just short of
// the plate, that is on its outside: the shell has either left it, or is stopped by its armor.
std::optional<Waypoint> ShellStepper::stopping_point(const Gap& gap, const ArmorCollider& collider,
                                                     const Hit& hit) const {
  const auto volume_m3 = [&](const std::optional<Waypoint>& at) {
    const auto compartment = at ? collider.compartment_at(*at) : std::nullopt;
    if (!compartment) return Box::endless;
    return collider.ship_class().compartments[*compartment].volume_m3;
  };
  const std::optional<Waypoint> far = probe_before(gap, hit);
  const double far_m3 = volume_m3(far);
  if (far_m3 == Box::endless) return far;
  const double cosine = math::sin_cos(radians(hit.verdict.obliquity_deg)).cos;
  const auto near =
      probe_before(gap, hit, std::min(rules_.compartment_probe_m, rounding_m / cosine));
  return volume_m3(near) > far_m3 ? near : far;
}

PlateSides ShellStepper::sides_of(const ArmorCollider& collider,
                                  const std::optional<Waypoint>& before,
                                  const std::optional<Waypoint>& beyond) {
  return {before ? collider.compartment_at(*before) : std::nullopt,
          beyond ? collider.compartment_at(*beyond) : std::nullopt};
}

const ArmorCollider* ShellStepper::collider_of(const CompartmentEntry& entry) const {
  const auto collider =
      std::ranges::lower_bound(context_.colliders, entry.ship_id, {}, &ArmorCollider::ship_id);
  return collider != context_.colliders.end() && collider->ship_id() == entry.ship_id ? &*collider
                                                                                      : nullptr;
}

const CompartmentEntry* ShellStepper::entry_into(const ArmorCollider& collider) const {
  const auto found =
      std::ranges::find(shell_.entries, collider.ship_id(), &CompartmentEntry::ship_id);
  return found != shell_.entries.end() ? &*found : nullptr;
}

void ShellStepper::record_entries(const Waypoint& probe) {
  for (CompartmentEntry& entry : shell_.entries) {
    const ArmorCollider* const collider = entry.compartment ? nullptr : collider_of(entry);
    if (collider != nullptr) entry.compartment = collider->compartment_at(probe);
  }
}

// Drops the ships that the shell has passed without entering, so that HitFinder can skip it again.
void ShellStepper::forget_ships_left_behind() {
  std::erase_if(shell_.entries, [&](const CompartmentEntry& entry) {
    if (entry.compartment) return false;
    const ArmorCollider* const collider = collider_of(entry);
    return collider == nullptr || !collider->is_within(0, here_.point_m);
  });
  shell_.may_be_entering = shell_.is_entering();
}

}  // namespace broadside
