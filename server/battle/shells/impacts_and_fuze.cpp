// What plates do to a shell, and when its fuze arms.

#include <algorithm>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"
#include "server/battle/shells/shell_stepper.hpp"
#include "server/battle/shells/solid_plates.hpp"

namespace broadside {
namespace {

// Hits on one plate that are nearer together than this are one hit.
constexpr double same_spot_m = 1e-4;

// Openings in one plate that lie this near behind each other are one, rounded in its file.
constexpr double same_opening_m = 2e-3;

// A shell that is caught in a sharp crease is stopped after this many turns in one substep.
constexpr int turns_in_creases_max = 64;

// The direction after a ricochet: mirrored, and on the normal's side. It is never flatter than the
// greatest obliquity, or a shell that skims a plate would hit the same spot again.
Vec3 mirrored(Vec3 heading, Vec3 normal, const Rules& rules) {
  const double toward = dot(heading, normal);
  const Vec3 along = heading - normal * toward;
  const math::SinCos flattest = math::sin_cos(radians(rules.obliquity_max_deg));
  if (std::abs(toward) >= flattest.cos) return along + normal * std::abs(toward);
  return direction(along) * flattest.sin + normal * flattest.cos;
}

Vec3 turned_toward(Vec3 heading, Vec3 goal, double angle_rad) {
  const math::SinCos turn = math::sin_cos(angle_rad);
  const Vec3 aside = direction(goal - heading * dot(heading, goal));
  return direction(heading * turn.cos + aside * turn.sin);
}

}  // namespace

void ShellStepper::cross_gap(Gap gap) {
  std::erase_if(gap.plates, [&](const Contact& contact) { return is_met_already(contact); });
  if (gap.plates.empty()) return start_leg(gap.after, state_at(gap.after.time_s).velocity_mps);

  if (is_same_ricochet(gap.plates.front())) return continue_ricochet(gap);

  Hit hit{.velocity_out_mps = state_at(gap.plates.front().time_s).velocity_mps};
  for (const Contact& contact : gap.plates) {
    hit = strike(contact, hit.velocity_out_mps, &contact == &gap.plates.front());
    if (hit.verdict.outcome == PlateOutcome::ricochet) {
      ++shell_.ricochets;
      last_ricochet_ = contact;
      return bounce(gap, hit.velocity_out_mps);
    }
    const bool is_through = hit.verdict.outcome == PlateOutcome::penetrated;
    if (is_through && entry_into(*contact.collider) == nullptr) {
      shell_.entries.push_back({contact.collider->ship_id()});
      shell_.may_be_entering = true;
    }
    if (!is_through || hit.verdict.bursts) return end_at_plate(gap, contact, hit);
  }
  start_leg(gap.after, hit.velocity_out_mps);
  if (here_.point_m.y >= 0) shell_.medium = Medium::air;
  const bool is_under_water = here_.point_m.y < 0 && hit.at.point_m.y < 0;
  const bool may_hole = is_under_water || may_leave_hole(gap, hit);
  if (here_.point_m.y >= 0 && !shell_.is_entering() && !may_hole) return;
  const std::optional<Waypoint> beyond = probe_beyond(gap, hit);
  if (!beyond) return;  // The next plate decides.
  record_entries(*beyond);
  if (may_hole || hit.at.point_m.y < 0) leave_hole(gap, hit, *beyond);
  if (here_.point_m.y < 0) go_below(*beyond);
}

// An opening that is not flat can be found again just beyond where the shell passed it.
bool ShellStepper::is_met_already(const Contact& contact) const {
  if (contact.opening && last_opening_ && contact.shares_part_with(*last_opening_) &&
      contact.crossing.plate == last_opening_->crossing.plate) {
    const Crossing& last = last_opening_->crossing;
    const Vec3 apart_m = contact.crossing.point_m - last.point_m;
    if (length(apart_m) < contact.opening->width_m + same_opening_m &&
        (contact.crossing.triangle == last.triangle ||
         std::abs(dot(apart_m, last.normal)) < same_opening_m)) {
      return true;
    }
  }
  if (!contact.opening && !contact.plate().solid) return false;
  const Vec3 heading =
      direction(relative_velocity_mps(contact.waypoint(), *contact.collider, contact.part));
  return is_met_elsewhere(contact, contact.frame().turn_to_ship(heading), model_.width_m());
}

// A quick test for the plates above water, most of which have the same on both sides.
bool ShellStepper::may_leave_hole(const Gap& gap, const Hit& hit) const {
  const Contact& contact = gap.plates.back();
  if (contact.part) return false;
  if (contact.plate().solid) return true;
  const std::vector<Compartment>& compartments = contact.collider->ship_class().compartments;
  // Only a compartment of the hull can flood, so a hit far from all of them needs no lookup.
  const Box around =
      Box{contact.crossing.point_m, contact.crossing.point_m}.padded(rules_.compartment_probe_m);
  bool is_near_hull = false;
  contact.collider->for_each_compartment_near({around.min_m, around.max_m}, [&](std::uint32_t i) {
    is_near_hull |= compartments[i].is_in_hull();
  });
  if (!is_near_hull) return false;
  const Vec3 step_m = hit.heading * rules_.compartment_probe_m;
  const auto [from, into] =
      sides_of(*contact.collider, Waypoint{hit.at.time_s, hit.at.point_m - step_m},
               Waypoint{hit.at.time_s, hit.at.point_m + step_m});
  return from.has_value() != into.has_value() && compartments[from ? *from : *into].is_in_hull();
}

void ShellStepper::bounce(const Gap& gap, Vec3 velocity_mps) {
  start_leg(gap.before, velocity_mps);
  if (shell_.medium != Medium::air) check_medium();
}

// A ricochet right at a crease in a plate sends the shell into the plate's next face.
bool ShellStepper::is_same_ricochet(const Contact& contact) const {
  return last_ricochet_ && contact.shares_part_with(*last_ricochet_) &&
         contact.crossing.plate == last_ricochet_->crossing.plate &&
         length(contact.crossing.point_m - last_ricochet_->crossing.point_m) < same_spot_m;
}

// The next face turns the shell further, with no new hit and no further loss of speed.
void ShellStepper::continue_ricochet(const Gap& gap) {
  const Contact& contact = gap.plates.front();
  const Waypoint at = contact.waypoint();
  if (++turns_in_creases_ > turns_in_creases_max) return end(EndReason::stopped, at, std::nullopt);
  const Vec3 plate_mps = contact.collider->velocity_mps(at, contact.part) / time_scale_;
  const Vec3 relative_mps = state_at(at.time_s).velocity_mps - plate_mps;
  const Vec3 heading = mirrored(direction(relative_mps),
                                contact.frame().turn_to_world(contact.crossing.normal), rules_);
  bounce(gap, plate_mps + heading * length(relative_mps));
}

void ShellStepper::leave_hole(const Gap& gap, const Hit& hit, const Waypoint& beyond) {
  const ArmorCollider& collider = *gap.plates.back().collider;
  const auto [from, into] = sides_of(collider, probe_before(gap, hit), beyond);
  // Between two compartments there is no sea to let in.
  if (from.has_value() == into.has_value()) return;
  add_hole(damage_source(), collider, from ? *from : *into, {last_event_s_, hit.at.point_m},
           rules_.hole_calibers);
}

void ShellStepper::end_at_plate(const Gap& gap, const Contact& contact, const Hit& hit) {
  const bool is_through =
      hit.verdict.outcome == PlateOutcome::penetrated && &contact == &gap.plates.back();
  const std::optional<Waypoint> beyond = hit.verdict.bursts ? probe_beyond(gap, hit) : std::nullopt;
  const bool ends_beyond = is_through && beyond;
  here_ = gap.before;
  if (ends_beyond) {
    record_entries(*beyond);
    if (hit.at.point_m.y < 0 || may_leave_hole(gap, hit)) leave_hole(gap, hit, *beyond);
  }
  if (hit.verdict.bursts && model_.type().fire_chance > 0) {
    add_ignition(damage_source(), *contact.collider,
                 sides_of(*contact.collider, probe_before(gap, hit), beyond), !ends_beyond,
                 last_event_s_);
  }
  end(hit.verdict.bursts ? EndReason::burst : EndReason::stopped, hit.at,
      ends_beyond ? beyond : stopping_point(gap, *contact.collider, hit));
}

ShellStepper::Hit ShellStepper::strike(const Contact& contact, Vec3 velocity_mps,
                                       bool has_room_to_turn) {
  const CoordinateFrame frame = contact.frame();
  const Waypoint at{contact.time_s, frame.world_from_ship(contact.crossing.point_m)};
  const Vec3 normal = frame.turn_to_world(contact.crossing.normal);
  const Vec3 plate_mps = contact.collider->velocity_mps(at, contact.part) / time_scale_;
  const Vec3 relative_mps = velocity_mps - plate_mps;
  const double speed_mps = length(relative_mps);
  const Plate& plate = contact.plate();

  Random random(context_.settings.seed, Purpose::ricochet, {shell_.id, shell_.plates_met++});
  Impact impact{plate.thickness_mm,
                plate.quality,
                speed_mps,
                obliquity_deg(relative_mps, normal),
                random.uniform(),
                plate.armor,
                plate.detailed_quality,
                shell_.cap_off_s && at.time_s >= *shell_.cap_off_s};
  // An edge resists as the plate whose effective thickness is the path inside it.
  std::optional<double> path_mm;
  if (const auto path_m =
          edge_path_m(contact, frame.turn_to_ship(direction(relative_mps)), model_.width_m())) {
    const double thickness_mm = *path_m * 1000 * math::cos(radians(impact.obliquity_deg));
    if (thickness_mm > impact.thickness_mm) {
      impact.thickness_mm = thickness_mm;
      path_mm = *path_m * 1000;
    }
  }
  PlateVerdict verdict = strike_plate(model_, impact);
  Vec3 heading = direction(relative_mps);
  if (verdict.outcome == PlateOutcome::ricochet) {
    heading = mirrored(heading, normal, rules_);
    if (!has_room_to_turn || shell_.ricochets >= rules_.ricochets_max) {
      verdict.outcome = PlateOutcome::stopped;
      verdict.reason =
          has_room_to_turn ? PlateReason::too_many_ricochets : PlateReason::no_room_to_turn;
      verdict.speed_out_mps = 0;
    }
  }
  if (verdict.turn_deg > 0) heading = turned_toward(heading, -normal, radians(verdict.turn_deg));
  if (verdict.arms_fuze) arm_fuze(at.time_s);
  verdict.loses_cap &= !shell_.cap_off_s && verdict.speed_out_mps > 0;
  if (verdict.loses_cap) {
    const double caliber_m = model_.type().caliber_mm / 1000;
    shell_.cap_off_s =
        std::min(shell_.deadline_s, at.time_s + caliber_m / verdict.speed_out_mps / time_scale_);
  }
  shell_.is_broken |= verdict.breaks_up;
  if (contact.opening && verdict.outcome == PlateOutcome::penetrated) last_opening_ = contact;

  const Vec3 velocity_out_mps = plate_mps + heading * verdict.speed_out_mps;
  PlateHit hit{shell_.id,        contact.collider->ship_id(),
               plate.name,       plate.thickness_mm,
               at.point_m,       contact.crossing.point_m,
               speed_mps,        verdict,
               velocity_out_mps, shell_.fuze_armed};
  hit.armor = plate.armor;
  hit.path_mm = path_mm;
  if (contact.opening) hit.opening_mm = contact.opening->width_m * 1000;
  if (contact.part) {
    hit.ship_point_m = contact.collider->frame_at(at.time_s).ship_from_world(at.point_m);
    hit.turret = contact.collider->ship_class().turrets[*contact.part].name;
  }
  emit(at.time_s, std::move(hit));
  return {verdict, at, direction(relative_mps), heading, velocity_out_mps};
}

void ShellStepper::arm_fuze(double time_s) {
  if (shell_.fuze_armed) return;
  shell_.fuze_armed = true;
  const double burst_s = time_s + model_.type().fuze_delay_s / time_scale_;
  shell_.bursts_at_deadline = burst_s <= shell_.deadline_s;
  shell_.deadline_s = std::min(shell_.deadline_s, burst_s);
}

}  // namespace broadside
