#include "server/battle/shells/shell_stepper.hpp"

#include <algorithm>

#include "ballistics/random.hpp"
#include "server/battle/shells/leg.hpp"

namespace broadside {
namespace {

// A segment is not halved below this share of a tick.
constexpr double shortest_segment_ticks = 1.0 / 256;

}  // namespace

StepResult ShellStepper::run() {
  const double start_s = std::max(context_.substep.start_s(), shell_.leg.start_s);
  if (start_s >= context_.substep.end_s()) return StepResult::in_flight;
  here_ = waypoint_at(start_s);
  if (shell_.medium != Medium::air) check_medium();
  while (!ended_) {
    if (here_.time_s >= shell_.deadline_s) {
      end_at_deadline();
    } else if (here_.time_s < context_.substep.end_s()) {
      fly_one_segment();
    } else {
      forget_ships_left_behind();
      return StepResult::in_flight;
    }
  }
  return StepResult::ended;
}

FlightState ShellStepper::state_at(double time_s) const {
  return state_of(shell_, model_, time_s, time_scale_);
}

Waypoint ShellStepper::waypoint_at(double time_s) const {
  return {time_s, state_at(time_s).position_m};
}

Vec3 ShellStepper::relative_velocity_mps(const Waypoint& at, const ArmorCollider& ship,
                                         ArmorPart part) const {
  return state_at(at.time_s).velocity_mps - ship.velocity_mps(at, part) / time_scale_;
}

void ShellStepper::start_leg(const Waypoint& at, Vec3 velocity_mps) {
  here_ = at;
  shell_.leg = leg_from(at.time_s, {at.point_m, velocity_mps});
}

void ShellStepper::fly_one_segment() {
  if (shell_.medium == Medium::dry && here_.point_m.y > 0) shell_.medium = Medium::air;
  if (shell_.medium != Medium::water && shell_.leg.end_s <= here_.time_s) {
    const FlightModel& flight = model_.flight();
    const double step_s = begin_next_leg(shell_.leg, flight.drag, context_.substep);
    shell_.leg.end = fly(flight.air, flight.drag, shell_.leg.start, step_s);
  }
  const Waypoint end = waypoint_at(std::min(context_.substep.end_s(), shell_.deadline_s));
  const std::optional<Waypoint> surface = surface_before(end);
  if (!fly_to(surface.value_or(end)) || !surface) return;

  Vec3 velocity_mps = state_at(here_.time_s).velocity_mps;
  const bool rising = shell_.medium == Medium::water;
  if (!rising) velocity_mps.y = std::min(velocity_mps.y, 0.0);  // Whatever rounding says.
  start_leg(here_, velocity_mps);
  if (rising) {
    shell_.medium = Medium::air;
  } else {
    meet_sea(velocity_mps);
  }
}

// Returns whether the shell got there with nothing in its way.
bool ShellStepper::fly_to(const Waypoint& goal) {
  const double shortest_s = shortest_segment_ticks / context_.settings.tick_hz;
  for (Waypoint to = goal;; to = waypoint_at((here_.time_s + to.time_s) / 2)) {
    const std::vector<Contact> contacts = obstacles_.contacts(here_, to);
    double first_along = Box::endless;
    if (!contacts.empty()) first_along = contacts.front().crossing.along;
    const double land_along = first_land(to);
    if (const auto change = follow_compartments(to, std::min(first_along, land_along))) {
      if (shell_.medium == Medium::water && to.time_s - here_.time_s > shortest_s) continue;
      cross_surface(*change);
      return false;
    }
    if (land_along < first_along) {
      const Waypoint at{time_between(here_, to, land_along),
                        mix(here_.point_m, to.point_m, land_along)};
      end(shell_.medium == Medium::water ? EndReason::splash : EndReason::terrain, at, at);
      return false;
    }
    if (contacts.empty()) {
      here_ = to;
      return to.time_s == goal.time_s;
    }
    // A long chord misleads in two cases. Just after a grazing ricochet, it can dip back through a
    // plate that the arc is leaving. In water, it hides how fast the shell slows along it.
    const bool misleads = shell_.medium == Medium::water || is_leaving(contacts.front());
    if (misleads && to.time_s - here_.time_s > shortest_s) continue;
    cross_gap(obstacles_.gap_around(contacts, here_, to));
    return false;
  }
}

// The share of the way to a waypoint at which the shell would meet land; infinite if it would
// not.
double ShellStepper::first_land(const Waypoint& to) const {
  if (context_.map == nullptr) return Box::endless;
  return context_.map->first_land({here_.point_m, to.point_m}).value_or(Box::endless);
}

bool ShellStepper::is_leaving(const Contact& contact) const {
  const Vec3 normal =
      contact.collider->frame_at(here_.time_s, contact.part).turn_to_world(contact.crossing.normal);
  return dot(relative_velocity_mps(here_, *contact.collider, contact.part), normal) > 0;
}

void ShellStepper::end_at_deadline() {
  if (shell_.medium == Medium::water) return end(EndReason::splash, here_, std::nullopt);
  end(shell_.bursts_at_deadline ? EndReason::burst : EndReason::expired, here_, here_);
}

// The shell does its damage as if it were at `resting`. With none, it is in no compartment.
void ShellStepper::end(EndReason reason, const Waypoint& at,
                       const std::optional<Waypoint>& resting) {
  ended_ = true;
  ShellEnded ended{shell_.id, reason, at.point_m, {}, shell_.is_broken, has_faulty_fuze()};
  const bool is_inert = ended.is_broken || ended.has_faulty_fuze;
  const double damage =
      model_.type().damage * shell_.damage_scale * (is_inert ? rules_.dud_damage_share : 1);
  if (reason == EndReason::burst && is_inert) reason = ended.reason = EndReason::dud;
  if (reason == EndReason::burst) {
    const Waypoint burst{std::max(last_event_s_, at.time_s), resting.value_or(here_).point_m};
    const bool is_near_miss = !resting && at.point_m.y == 0;
    ended.fragments_m = throw_fragments(damage_source(), obstacles_, burst, is_near_miss);
  }
  emit(at.time_s, std::move(ended));
  const auto harm = [&](const ArmorCollider& collider) {
    const auto add_damage = [&](std::uint32_t compartment, DamageClass damage_class) {
      context_.pending.damage.push_back({{last_event_s_, shell_.id, shell_.owner_id},
                                         collider.ship_id(),
                                         compartment,
                                         damage_class,
                                         damage});
    };
    const CompartmentEntry* const entry = entry_into(collider);
    if (const auto holder = resting ? collider.compartment_at(*resting) : std::nullopt) {
      add_damage(*holder, damage_class_in(collider.ship_class().compartments[*holder].kind));
    } else if (entry != nullptr && entry->compartment) {
      add_damage(*entry->compartment, DamageClass::overpenetration);
    }
  };
  for (const ArmorCollider& collider : context_.colliders) {
    const bool is_near = resting && collider.is_within(0, resting->point_m);
    if (collider.ship_id() != shell_.owner_id && (is_near || entry_into(collider) != nullptr))
      harm(collider);
  }
}

bool ShellStepper::has_faulty_fuze() const {
  const auto dud_chance = rules_.ruleset->dud_chance;
  return dud_chance != nullptr && has_delay_fuze(model_.type().kind) &&
         Random(context_.settings.seed, Purpose::dud, {shell_.id}).uniform() < dud_chance(model_);
}

DamageSource ShellStepper::damage_source() const {
  return {shell_, model_, context_.settings.seed, context_.pending.effects};
}

}  // namespace broadside
