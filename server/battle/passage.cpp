#include "server/battle/passage.hpp"

#include <algorithm>

#include "ballistics/math.hpp"
#include "ballistics/random.hpp"
#include "ballistics/water.hpp"
#include "server/battle/contact.hpp"
#include "server/battle/leg.hpp"
#include "server/battle/mishaps.hpp"

namespace broadside {
namespace {

// A segment is not halved below this share of a tick.
constexpr double shortest_segment_ticks = 1.0 / 256;

// A shell has gone into the sea once it is this far down. So a deck at the sea's very level is met
// first, and a compartment that ends there is already around it.
constexpr double sea_skin_m = 2 * grid_m;

// The direction after a ricochet: mirrored, and on the normal's side. It is never flatter than the
// greatest obliquity, or a shell that skims a plate would hit the same spot again.
Vec3 mirrored(Vec3 heading, Vec3 normal, const Rules& rules) {
  const double toward = dot(heading, normal);
  const Vec3 along = heading - normal * toward;
  const math::SinCos flattest = math::sin_cos(radians(rules.obliquity_max_deg));
  if (std::abs(toward) >= flattest.cos) return along + normal * std::abs(toward);
  return direction(along) * flattest.sin + normal * flattest.cos;
}

class Passage {
 public:
  Passage(Shell& shell, const ShellModel& model, const Scene& scene)
      : shell_(shell),
        model_(model),
        rules_(model.rules()),
        scene_(scene),
        time_scale_(scene.settings.time_scale),
        obstacles_(scene.bodies, shell.owner_id) {}

  Fate run() {
    const double start_s = std::max(scene_.slice.start_s(), shell_.leg.start_s);
    if (start_s >= scene_.slice.end_s()) return Fate::flies_on;
    here_ = waypoint_at(start_s);
    if (shell_.medium == Medium::unknown || is_dry_in_a_sunken_ship()) {
      go_on_from(here_, state_at(start_s).velocity_mps);
      judge_medium(here_.point_m);
    }
    while (!ended_) {
      if (here_.time_s >= shell_.deadline_s) {
        run_out_of_time();
      } else if (here_.time_s < scene_.slice.end_s()) {
        fly_one_segment();
      } else {
        return Fate::flies_on;
      }
    }
    return Fate::ended;
  }

 private:
  // The path.

  FlightState state_at(double time_s) const {
    return state_of(shell_, model_, time_s, time_scale_);
  }

  Waypoint waypoint_at(double time_s) const { return {time_s, state_at(time_s).position_m}; }

  void go_on_from(const Waypoint& at, Vec3 velocity_mps) {
    here_ = at;
    shell_.leg = leg_from(at.time_s, {at.point_m, velocity_mps});
  }

  void fly_one_segment() {
    if (shell_.medium == Medium::dry && here_.point_m.y > 0) shell_.medium = Medium::air;
    if (shell_.medium != Medium::water && shell_.leg.end_s <= here_.time_s) {
      const FlightModel& flight = model_.flight();
      const double step_s = begin_next_leg(shell_.leg, flight.drag, scene_.slice);
      shell_.leg.end = fly(flight.air, flight.drag, shell_.leg.start, step_s);
    }
    const Waypoint end = waypoint_at(std::min(scene_.slice.end_s(), shell_.deadline_s));
    const std::optional<Waypoint> surface = surface_before(end);
    if (!fly_to(surface.value_or(end)) || !surface) return;

    Vec3 velocity_mps = state_at(here_.time_s).velocity_mps;
    const bool rising = shell_.medium == Medium::water;
    if (!rising) velocity_mps.y = std::min(velocity_mps.y, 0.0);  // Whatever rounding says.
    go_on_from(here_, velocity_mps);
    if (rising) {
      shell_.medium = Medium::air;
    } else {
      go_below(here_.point_m);
    }
  }

  // Returns whether the shell got there with nothing in its way.
  bool fly_to(const Waypoint& goal) {
    const double shortest_s = shortest_segment_ticks / scene_.settings.tick_hz;
    for (Waypoint to = goal;; to = waypoint_at((here_.time_s + to.time_s) / 2)) {
      const std::vector<Contact> contacts = obstacles_.contacts(here_, to);
      double first_along = Box::endless;
      if (!contacts.empty()) first_along = contacts.front().crossing.along;
      if (runs_ashore(to, first_along)) return false;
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

  // Ends the shell if it meets land sooner than this share of the way.
  bool runs_ashore(const Waypoint& to, double share_max) {
    if (scene_.map == nullptr) return false;
    const std::optional<double> along = scene_.map->first_land({here_.point_m, to.point_m});
    if (!along || *along >= share_max) return false;
    const Waypoint at{std::min(to.time_s, here_.time_s + (to.time_s - here_.time_s) * *along),
                      mix(here_.point_m, to.point_m, *along)};
    end(shell_.medium == Medium::water ? EndReason::splash : EndReason::terrain, at, at.point_m);
    return true;
  }

  bool is_leaving(const Contact& contact) const {
    const Vec3 relative_mps = state_at(here_.time_s).velocity_mps -
                              contact.body->velocity_mps(here_, contact.part) / time_scale_;
    const Vec3 normal =
        contact.body->frame_at(here_.time_s, contact.part).turn_to_world(contact.crossing.normal);
    return dot(relative_mps, normal) > 0;
  }

  // Plates.

  struct Hit {
    PlateVerdict verdict;
    Waypoint at;
    Vec3 probe_m;  // A short step along the way that the shell came, relative to the plate.
    Vec3 velocity_out_mps;
  };

  void cross_gap(const Gap& gap) {
    if (gap.plates.empty()) return go_on_from(gap.after, state_at(gap.after.time_s).velocity_mps);

    Hit hit{.velocity_out_mps = state_at(gap.plates.front().time_s).velocity_mps};
    for (const Contact& contact : gap.plates) {
      hit = strike(contact, hit.velocity_out_mps, &contact == &gap.plates.front());
      const Vec3 beyond_m = hit.at.point_m + hit.probe_m;
      const EndReason reason = hit.verdict.bursts ? EndReason::burst : EndReason::stopped;
      note_plate_mishaps(culprit(), *contact.body, hit.verdict, {told_s_, hit.at.point_m},
                         hit.probe_m, scene_.mishaps);
      switch (hit.verdict.outcome) {
        case PlateOutcome::ricochet:
          ++shell_.ricochets;
          return go_on_from(gap.before, hit.velocity_out_mps);
        case PlateOutcome::stopped:
          return end(reason, hit.at, hit.at.point_m - hit.probe_m);
        case PlateOutcome::penetrated:
          note_entry(*contact.body, {hit.at.time_s, beyond_m});
          if (hit.verdict.bursts) return end(reason, hit.at, beyond_m);
      }
    }
    go_on_from(gap.after, hit.velocity_out_mps);
    judge_medium(hit.at.point_m + hit.probe_m);
  }

  Hit strike(const Contact& contact, Vec3 velocity_mps, bool has_room_to_turn) {
    const Frame frame = contact.frame();
    const Waypoint at{contact.time_s, frame.world_from_ship(contact.crossing.point_m)};
    const Vec3 normal = frame.turn_to_world(contact.crossing.normal);
    const Vec3 plate_mps = contact.body->velocity_mps(at, contact.part) / time_scale_;
    const Vec3 relative_mps = velocity_mps - plate_mps;
    const double speed_mps = length(relative_mps);
    const Plate& plate = contact.plate();

    Random random(scene_.settings.seed, Purpose::ricochet, {shell_.id, shell_.plates_met++});
    PlateVerdict verdict =
        strike_plate(model_, {plate.thickness_mm, plate.quality, speed_mps,
                              obliquity_deg(relative_mps, normal), random.uniform()});
    Vec3 heading = direction(relative_mps);
    const Vec3 probe_m = heading * rules_.compartment_probe_m;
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
    PlateHit hit{shell_.id,        contact.body->ship_id(),  plate.name, plate.thickness_mm,
                 at.point_m,       contact.crossing.point_m, speed_mps,  verdict,
                 velocity_out_mps, shell_.fuze_armed};
    if (contact.part) {
      hit.ship_point_m = contact.body->frame_at(at.time_s).ship_from_world(at.point_m);
      hit.turret = contact.body->ship_class().turrets[*contact.part].name;
    }
    tell(at.time_s, std::move(hit));
    return {verdict, at, probe_m, velocity_out_mps};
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
      // It was judged to be in the air just beyond a plate, and may still be on its way there.
      if (state_at(here_.time_s).velocity_mps.y > 0) return std::nullopt;
      return at_height(here_.time_s, std::min(-sea_skin_m, here_.point_m.y));
    }
    const double down =
        arc_of(leg, time_scale_)
            .meet_plane({}, {0, 1, 0}, share_of(leg, here_.time_s), share_of(leg, end.time_s));
    return at_height(time_at(leg, down), -sea_skin_m);
  }

  bool is_dry_in_a_sunken_ship() const {
    return shell_.medium == Medium::dry &&
           std::ranges::find(scene_.bodies, shell_.dry_in, &Body::ship_id) == scene_.bodies.end();
  }

  // Both of these take the medium from `probe_m`. The shell must be at the start of a leg.
  void judge_medium(Vec3 probe_m) {
    if (probe_m.y < 0) return go_below(probe_m);
    shell_.medium = Medium::air;
  }

  void go_below(Vec3 probe_m) {
    const auto holds_it = [&](const Body& body) {
      return body.ship_id() != shell_.owner_id && body.compartment_at({here_.time_s, probe_m});
    };
    const bool was_in_water = shell_.medium == Medium::water;
    const auto shelter = std::ranges::find_if(scene_.bodies, holds_it);
    const bool is_dry = shelter != scene_.bodies.end();
    shell_.medium = is_dry ? Medium::dry : Medium::water;
    shell_.dry_in = is_dry ? shelter->ship_id() : no_ship;
    if (is_dry || was_in_water) return;

    Waypoint entry = here_;
    if (entry.point_m.y == -sea_skin_m) entry.point_m.y = 0;
    tell(entry.time_s, WaterEntered{shell_.id, entry.point_m});
    if (model_.type().kind != ShellKind::ap) return end(EndReason::splash, entry, probe_m);
    arm_fuze(here_.time_s);
  }

  // The end.

  void note_entry(const Body& body, const Waypoint& beyond_plate) {
    if (entry_into(body) != nullptr) return;
    if (const auto compartment = body.compartment_at(beyond_plate)) {
      shell_.entries.push_back({body.ship_id(), *compartment});
    }
  }

  const Entry* entry_into(const Body& body) const {
    const auto found = std::find_if(shell_.entries.begin(), shell_.entries.end(),
                                    [&](const Entry& e) { return e.ship_id == body.ship_id(); });
    return found != shell_.entries.end() ? &*found : nullptr;
  }

  void run_out_of_time() {
    const EndReason in_air = shell_.bursts_at_deadline ? EndReason::burst : EndReason::expired;
    end(shell_.medium == Medium::water ? EndReason::splash : in_air, here_, here_.point_m);
  }

  // The shell does its damage as if it were at `resting_m`.
  void end(EndReason reason, const Waypoint& at, Vec3 resting_m) {
    ended_ = true;
    ShellEnded ended{shell_.id, reason, at.point_m};
    if (reason == EndReason::burst) {
      ended.fragments_m = throw_fragments(
          culprit(), scene_.bodies, {std::max(told_s_, at.time_s), resting_m}, scene_.mishaps);
    }
    tell(at.time_s, std::move(ended));
    for (const Body& body : scene_.bodies) {
      if (body.ship_id() == shell_.owner_id) continue;
      const auto deal = [&](std::uint32_t compartment, DamageClass damage_class) {
        scene_.blows.push_back({told_s_, shell_.id, shell_.owner_id, body.ship_id(), compartment,
                                damage_class, model_.type().damage});
      };
      if (const auto holder = body.compartment_at({at.time_s, resting_m})) {
        deal(*holder, damage_class_in(body.ship_class().compartments[*holder].kind));
      } else if (const Entry* entry = entry_into(body)) {
        deal(entry->compartment, DamageClass::overpenetration);
      }
    }
  }

  Culprit culprit() const { return {shell_, model_, scene_.settings.seed}; }

  // A ricochet goes on from a moment before its hit, but a shell's story never runs backward.
  void tell(double time_s, decltype(Event::what) what) {
    told_s_ = std::max(told_s_, time_s);
    scene_.events.push_back({scene_.tick, told_s_, std::move(what)});
  }

  Shell& shell_;
  const ShellModel& model_;
  const Rules& rules_;
  const Scene& scene_;
  double time_scale_;
  Obstacles obstacles_;

  Waypoint here_;
  double told_s_ = 0;
  bool ended_ = false;
};

}  // namespace

Fate pass_through_slice(Shell& shell, const ShellModel& model, const Scene& scene) {
  return Passage(shell, model, scene).run();
}

}  // namespace broadside
