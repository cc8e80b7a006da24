#include "server/battle/shells/impacts_and_fuze.hpp"

#include <algorithm>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"
#include "ballistics/water.hpp"
#include "server/battle/shells/compartment_lookup.hpp"
#include "server/battle/shells/hit_effects.hpp"
#include "server/battle/shells/leg.hpp"

namespace broadside {
namespace {

// A segment is not halved below this share of a tick.
constexpr double shortest_segment_ticks = 1.0 / 256;

// A shell has gone into the sea once it is this far down. So a deck at the sea's very level is met
// first, and a compartment that ends there is already around it.
constexpr double sea_skin_m = 2 * grid_m;

// Hits on one plate that are nearer together than this are one hit.
constexpr double same_spot_m = 1e-4;

// A shell that is caught in a sharp crease is stopped after this many turns in one slice.
constexpr int turns_in_creases_max = 64;

// Files give positions to the millimeter, so a compartment may miss its armor by this much.
constexpr double rounding_m = 1.5e-3;

// The direction after a ricochet: mirrored, and on the normal's side. It is never flatter than the
// greatest obliquity, or a shell that skims a plate would hit the same spot again.
Vec3 mirrored(Vec3 heading, Vec3 normal, const Rules& rules) {
  const double toward = dot(heading, normal);
  const Vec3 along = heading - normal * toward;
  const math::SinCos flattest = math::sin_cos(radians(rules.obliquity_max_deg));
  if (std::abs(toward) >= flattest.cos) return along + normal * std::abs(toward);
  return direction(along) * flattest.sin + normal * flattest.cos;
}

class ShellStepper {
 public:
  ShellStepper(Shell& shell, const ShellModel& model, const SubstepContext& context)
      : shell_(shell),
        model_(model),
        rules_(model.rules()),
        context_(context),
        time_scale_(context.settings.time_scale),
        obstacles_(context.colliders, shell.owner_id),
        compartments_(context.colliders, shell.owner_id) {}

  StepResult run() {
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

 private:
  // The path.

  FlightState state_at(double time_s) const {
    return state_of(shell_, model_, time_s, time_scale_);
  }

  Waypoint waypoint_at(double time_s) const { return {time_s, state_at(time_s).position_m}; }

  void start_leg(const Waypoint& at, Vec3 velocity_mps) {
    here_ = at;
    shell_.leg = leg_from(at.time_s, {at.point_m, velocity_mps});
  }

  void fly_one_segment() {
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
      go_below(probe_ahead(here_, direction(velocity_mps)));
    }
  }

  // Returns whether the shell got there with nothing in its way.
  bool fly_to(const Waypoint& goal) {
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
      // A long chord misleads in two cases. Just after a glancing blow, it can dip back through a
      // plate that the arc is leaving. In water, it hides how fast the shell slows along it.
      const bool misleads = shell_.medium == Medium::water || is_leaving(contacts.front());
      if (misleads && to.time_s - here_.time_s > shortest_s) continue;
      cross_gap(obstacles_.gap_around(contacts.front(), here_, to));
      return false;
    }
  }

  // The share of the way to a waypoint at which the shell would meet land; infinite if it would
  // not.
  double first_land(const Waypoint& to) const {
    if (context_.map == nullptr) return Box::endless;
    return context_.map->first_land({here_.point_m, to.point_m}).value_or(Box::endless);
  }

  bool is_leaving(const Contact& contact) const {
    const Vec3 relative_mps = state_at(here_.time_s).velocity_mps -
                              contact.collider->velocity_mps(here_, contact.part) / time_scale_;
    const Vec3 normal = contact.collider->frame_at(here_.time_s, contact.part)
                            .turn_to_world(contact.crossing.normal);
    return dot(relative_mps, normal) > 0;
  }

  // Plates.

  struct Hit {
    PlateVerdict verdict;
    Waypoint at;
    Vec3 heading;  // The way that the shell came, relative to the plate.
    Vec3 velocity_out_mps;
  };

  void cross_gap(const Gap& gap) {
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
      }
      if (!is_through || hit.verdict.bursts) return end_at_plate(gap, contact, hit);
    }
    start_leg(gap.after, hit.velocity_out_mps);
    if (here_.point_m.y >= 0) shell_.medium = Medium::air;
    if (here_.point_m.y >= 0 && !shell_.is_entering()) return;
    const std::optional<Waypoint> beyond = probe_beyond(gap, hit);
    if (!beyond) return;  // The next plate decides.
    pass_plate(gap, hit, *beyond);
    if (here_.point_m.y < 0) go_below(*beyond);
  }

  void bounce(const Gap& gap, Vec3 velocity_mps) {
    start_leg(gap.before, velocity_mps);
    if (shell_.medium != Medium::air) check_medium();
  }

  // A ricochet right at a crease in a plate sends the shell into the plate's next face.
  bool is_same_ricochet(const Contact& contact) const {
    return last_ricochet_ && contact.shares_part_with(*last_ricochet_) &&
           contact.crossing.plate == last_ricochet_->crossing.plate &&
           length(contact.crossing.point_m - last_ricochet_->crossing.point_m) < same_spot_m;
  }

  // That face turns it further, with no new hit and no further loss of speed.
  void continue_ricochet(const Gap& gap) {
    const Contact& contact = gap.plates.front();
    const CoordinateFrame frame = contact.frame();
    const Waypoint at{contact.time_s, frame.world_from_ship(contact.crossing.point_m)};
    if (++turns_in_creases_ > turns_in_creases_max)
      return end(EndReason::stopped, at, std::nullopt);
    const Vec3 plate_mps = contact.collider->velocity_mps(at, contact.part) / time_scale_;
    const Vec3 relative_mps = state_at(at.time_s).velocity_mps - plate_mps;
    const Vec3 heading =
        mirrored(direction(relative_mps), frame.turn_to_world(contact.crossing.normal), rules_);
    bounce(gap, plate_mps + heading * length(relative_mps));
  }

  void pass_plate(const Gap& gap, const Hit& hit, const Waypoint& beyond) {
    record_entries(beyond);
    if (hit.at.point_m.y >= 0) return;
    const ArmorCollider& collider = *gap.plates.back().collider;
    const auto [from, into] = sides_of(collider, probe_before(gap, hit), beyond);
    // Between two compartments there is no sea to let in.
    if (from.has_value() == into.has_value()) return;
    add_hole(damage_source(), collider, from ? *from : *into, {last_event_s_, hit.at.point_m},
             context_.pending_effects);
  }

  void end_at_plate(const Gap& gap, const Contact& contact, const Hit& hit) {
    const bool is_through =
        hit.verdict.outcome == PlateOutcome::penetrated && &contact == &gap.plates.back();
    const std::optional<Waypoint> beyond =
        hit.verdict.bursts ? probe_beyond(gap, hit) : std::nullopt;
    const bool ends_beyond = is_through && beyond;
    here_ = gap.before;
    if (ends_beyond) pass_plate(gap, hit, *beyond);
    if (hit.verdict.bursts && model_.type().fire_chance > 0) {
      add_ignition(damage_source(), *contact.collider,
                   sides_of(*contact.collider, probe_before(gap, hit), beyond), !ends_beyond,
                   last_event_s_, context_.pending_effects);
    }
    end(hit.verdict.bursts ? EndReason::burst : EndReason::stopped, hit.at,
        ends_beyond ? beyond : stopping_point(gap, *contact.collider, hit));
  }

  Hit strike(const Contact& contact, Vec3 velocity_mps, bool has_room_to_turn) {
    const CoordinateFrame frame = contact.frame();
    const Waypoint at{contact.time_s, frame.world_from_ship(contact.crossing.point_m)};
    const Vec3 normal = frame.turn_to_world(contact.crossing.normal);
    const Vec3 plate_mps = contact.collider->velocity_mps(at, contact.part) / time_scale_;
    const Vec3 relative_mps = velocity_mps - plate_mps;
    const double speed_mps = length(relative_mps);
    const Plate& plate = contact.plate();

    Random random(context_.settings.seed, Purpose::ricochet, {shell_.id, shell_.plates_met++});
    PlateVerdict verdict =
        strike_plate(model_, {plate.thickness_mm, plate.quality, speed_mps,
                              obliquity_deg(relative_mps, normal), random.uniform()});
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
    if (verdict.arms_fuze) arm_fuze(at.time_s);

    const Vec3 velocity_out_mps = plate_mps + heading * verdict.speed_out_mps;
    PlateHit hit{shell_.id,        contact.collider->ship_id(),
                 plate.name,       plate.thickness_mm,
                 at.point_m,       contact.crossing.point_m,
                 speed_mps,        verdict,
                 velocity_out_mps, shell_.fuze_armed};
    if (contact.part) {
      hit.ship_point_m = contact.collider->frame_at(at.time_s).ship_from_world(at.point_m);
      hit.turret = contact.collider->ship_class().turrets[*contact.part].name;
    }
    emit(at.time_s, std::move(hit));
    return {verdict, at, direction(relative_mps), velocity_out_mps};
  }

  void arm_fuze(double time_s) {
    if (shell_.fuze_armed) return;
    shell_.fuze_armed = true;
    const double burst_s = time_s + model_.type().fuze_delay_s / time_scale_;
    shell_.bursts_at_deadline = burst_s <= shell_.deadline_s;
    shell_.deadline_s = std::min(shell_.deadline_s, burst_s);
  }

  // The sea.

  // Where the path itself, not its chord, goes into the sea or out of it.
  std::optional<Waypoint> surface_before(const Waypoint& end) const {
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
      // After a ricochet off a plate at the sea's level, it may start a hair below that.
      if (state_at(here_.time_s).velocity_mps.y > 0) return std::nullopt;
      return at_height(here_.time_s, std::min(-sea_skin_m, here_.point_m.y));
    }
    const double down =
        arc_of(leg, time_scale_)
            .meet_plane({}, {0, 1, 0}, share_of(leg, here_.time_s), share_of(leg, end.time_s));
    return at_height(time_at(leg, down), -sea_skin_m);
  }

  // The shell must be at the start of a leg. It is dry if a compartment holds `probe`.
  void go_below(const Waypoint& probe) {
    const bool was_in_water = shell_.medium == Medium::water;
    shell_.medium = compartments_.find(probe) ? Medium::dry : Medium::water;
    if (shell_.medium == Medium::dry || was_in_water) return;

    Waypoint entry = here_;
    if (entry.point_m.y == -sea_skin_m) entry.point_m.y = 0;
    emit(entry.time_s, WaterEntered{shell_.id, entry.point_m});
    if (model_.type().kind != ShellKind::ap) return end(EndReason::splash, entry, std::nullopt);
    arm_fuze(here_.time_s);
  }

  // For where no crossing has decided the medium: a launch under the sea, a ricochet, or a ship
  // that has sunk or been moved since the last slice.
  void check_medium() {
    if (here_.point_m.y >= 0) return;
    const Vec3 velocity_mps = state_at(here_.time_s).velocity_mps;
    if (shell_.medium == Medium::unknown) {
      start_leg(here_, velocity_mps);
      return go_below(here_);
    }
    if (compartments_.find(here_).has_value() == (shell_.medium == Medium::dry)) return;
    const std::optional<Waypoint> ahead = probe_in_the_open(here_, direction(velocity_mps));
    if (!ahead || medium_at(here_, *ahead) == shell_.medium) return;
    start_leg(here_, velocity_mps);
    record_entries(*ahead);
    go_below(*ahead);
  }

  Medium medium_at(const Waypoint& at, const Waypoint& probe) const {
    if (at.point_m.y >= 0) return Medium::air;
    return compartments_.find(probe) ? Medium::dry : Medium::water;
  }

  // Compartments.

  // Where a shell's medium changes at a compartment's surface, with no plate there.
  struct MediumChange {
    const ArmorCollider* collider;
    Waypoint at;
    Vec3 heading;
    Waypoint probe;
  };

  // Notes the compartments that the shell enters on the way to a waypoint, up to a share of that
  // way. It stops at the first change of medium.
  std::optional<MediumChange> follow_compartments(const Waypoint& to, double along_max) {
    if (shell_.medium == Medium::air && !shell_.is_entering()) return std::nullopt;
    const double length_m = length(to.point_m - here_.point_m);
    for (const auto& [collider, along, at] : compartments_.surface_crossings(here_, to)) {
      if (along >= along_max || (along_max - along) * length_m < rules_.compartment_probe_m) break;
      if (last_change_m_ && length(at.point_m - *last_change_m_) < slack_m) continue;
      const Vec3 heading =
          direction(state_at(at.time_s).velocity_mps - collider->velocity_mps(at) / time_scale_);
      const std::optional<Waypoint> probe = probe_in_the_open(at, heading);
      if (!probe) continue;
      record_entries(*probe);
      // The new waypoint is a hair off the chord, so the way to it must be tested too.
      if (shell_.medium != Medium::air && medium_at(at, *probe) != shell_.medium &&
          obstacles_.contacts(here_, at).empty()) {
        return MediumChange{collider, at, heading, *probe};
      }
    }
    return std::nullopt;
  }

  void cross_surface(const MediumChange& change) {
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
               context_.pending_effects);
    }
    go_below(probe);
  }

  Waypoint probe_ahead(const Waypoint& from, Vec3 heading) const {
    const auto probe = compartments_.probe(from, heading, rules_.compartment_probe_m);
    return probe ? probe->at : from;
  }

  // None if a plate is just ahead, since a surface so near to a plate counts as lying on it.
  std::optional<Waypoint> probe_in_the_open(const Waypoint& from, Vec3 heading) const {
    const auto probe = compartments_.probe(from, heading, rules_.compartment_probe_m);
    return probe && !probe->meets_plate ? std::optional(probe->at) : std::nullopt;
  }

  std::optional<Waypoint> probe_beyond(const Gap& gap, const Hit& hit) const {
    const Plate& plate = gap.plates.back().plate();
    const double slab_m = plate.solid ? plate.thickness_mm / 1000 : 0;
    const double cosine = std::max(0.1, math::sin_cos(radians(hit.verdict.obliquity_deg)).cos);
    const auto probe =
        compartments_.probe(gap.after, hit.heading, rules_.compartment_probe_m + slab_m / cosine);
    return probe ? std::optional(probe->at) : std::nullopt;
  }

  // Until its first ricochet, the line behind a shell is its own path.
  std::optional<Waypoint> probe_before(const Gap& gap, const Hit& hit, double reach_m) const {
    if (shell_.ricochets == 0) {
      return compartments_.probe_through_stack(gap.before, -hit.heading, reach_m).at;
    }
    const auto probe = compartments_.probe(gap.before, -hit.heading, reach_m);
    return probe ? std::optional(probe->at) : std::nullopt;
  }

  std::optional<Waypoint> probe_before(const Gap& gap, const Hit& hit) const {
    return probe_before(gap, hit, rules_.compartment_probe_m);
  }

  // Where a shell that a plate stops counts as being. If a compartment's surface lies just short of
  // the plate, that is on its outside: the shell has either left it, or is stopped by its armor.
  std::optional<Waypoint> stopping_point(const Gap& gap, const ArmorCollider& collider,
                                         const Hit& hit) const {
    const auto volume_m3 = [&](const std::optional<Waypoint>& at) {
      const auto compartment = at ? collider.compartment_at(*at) : std::nullopt;
      return compartment ? collider.ship_class().compartments[*compartment].volume_m3
                         : Box::endless;
    };
    const std::optional<Waypoint> far = probe_before(gap, hit);
    const double far_m3 = volume_m3(far);
    if (far_m3 == Box::endless) return far;
    const double cosine = math::sin_cos(radians(hit.verdict.obliquity_deg)).cos;
    const auto near =
        probe_before(gap, hit, std::min(rules_.compartment_probe_m, rounding_m / cosine));
    return volume_m3(near) > far_m3 ? near : far;
  }

  static PlateSides sides_of(const ArmorCollider& collider, const std::optional<Waypoint>& before,
                             const std::optional<Waypoint>& beyond) {
    return {before ? collider.compartment_at(*before) : std::nullopt,
            beyond ? collider.compartment_at(*beyond) : std::nullopt};
  }

  const ArmorCollider* body_of(const CompartmentEntry& entry) const {
    const auto collider =
        std::ranges::find(context_.colliders, entry.ship_id, &ArmorCollider::ship_id);
    return collider != context_.colliders.end() ? &*collider : nullptr;
  }

  const CompartmentEntry* entry_into(const ArmorCollider& collider) const {
    const auto found =
        std::ranges::find(shell_.entries, collider.ship_id(), &CompartmentEntry::ship_id);
    return found != shell_.entries.end() ? &*found : nullptr;
  }

  void record_entries(const Waypoint& probe) {
    for (CompartmentEntry& entry : shell_.entries) {
      const ArmorCollider* const collider = entry.compartment ? nullptr : body_of(entry);
      if (collider != nullptr) entry.compartment = collider->compartment_at(probe);
    }
  }

  // Afterward the shell may sleep again.
  void forget_ships_left_behind() {
    std::erase_if(shell_.entries, [&](const CompartmentEntry& entry) {
      if (entry.compartment) return false;
      const ArmorCollider* const collider = body_of(entry);
      return collider == nullptr || !collider->is_within(0, here_.point_m);
    });
  }

  // The end.

  void end_at_deadline() {
    if (shell_.medium == Medium::water) return end(EndReason::splash, here_, std::nullopt);
    end(shell_.bursts_at_deadline ? EndReason::burst : EndReason::expired, here_, here_);
  }

  // The shell does its damage as if it were at `resting`. With none, it is in no compartment.
  void end(EndReason reason, const Waypoint& at, const std::optional<Waypoint>& resting) {
    ended_ = true;
    ShellEnded ended{shell_.id, reason, at.point_m};
    if (reason == EndReason::burst) {
      const Waypoint burst{std::max(last_event_s_, at.time_s), resting.value_or(here_).point_m};
      ended.fragments_m =
          throw_fragments(damage_source(), context_.colliders, burst, context_.pending_effects);
    }
    emit(at.time_s, std::move(ended));
    for (const ArmorCollider& collider : context_.colliders) {
      if (collider.ship_id() == shell_.owner_id) continue;
      const auto add_damage = [&](std::uint32_t compartment, DamageClass damage_class) {
        context_.pending_damage.push_back({last_event_s_, shell_.id, shell_.owner_id,
                                           collider.ship_id(), compartment, damage_class,
                                           model_.type().damage});
      };
      const CompartmentEntry* const entry = entry_into(collider);
      if (const auto holder = resting ? collider.compartment_at(*resting) : std::nullopt) {
        add_damage(*holder, damage_class_in(collider.ship_class().compartments[*holder].kind));
      } else if (entry != nullptr && entry->compartment) {
        add_damage(*entry->compartment, DamageClass::overpenetration);
      }
    }
  }

  DamageSource damage_source() const { return {shell_, model_, context_.settings.seed}; }

  // A ricochet goes on from a moment before its hit, but a shell's story never runs backward.
  void emit(double time_s, decltype(Event::what) what) {
    last_event_s_ = std::max(last_event_s_, time_s);
    context_.events.push_back({context_.tick, last_event_s_, std::move(what)});
  }

  Shell& shell_;
  const ShellModel& model_;
  const Rules& rules_;
  const SubstepContext& context_;
  double time_scale_;
  Obstacles obstacles_;
  CompartmentLookup compartments_;

  Waypoint here_;
  std::optional<Vec3> last_change_m_;  // Where it last passed between water and a compartment.
  std::optional<Contact> last_ricochet_;
  int turns_in_creases_ = 0;
  double last_event_s_ = 0;
  bool ended_ = false;
};

}  // namespace

StepResult step_shell(Shell& shell, const ShellModel& model, const SubstepContext& context) {
  return ShellStepper(shell, model, context).run();
}

}  // namespace broadside
