#include "server/analysis/shot/explain_shot.hpp"

#include <cmath>

#include <fmt/core.h>

#include "armor_meshes/checks/topology.hpp"
#include "ballistics/arc.hpp"
#include "ballistics/trajectory.hpp"
#include "server/analysis/scenario/run_scenario.hpp"
#include "server/analysis/shot/explain_verdict.hpp"

namespace broadside {
namespace {

double apex_m(const FlightModel& flight, const FlightState& launch, double until_s) {
  constexpr int samples_per_arc = 64;
  const std::vector<FlightPoint> knots = arc_knots(flight, launch);
  double top_m = launch.position_m.y;
  for (std::size_t i = 1; i < knots.size() && knots[i - 1].time_s < until_s; ++i) {
    const double duration_s = knots[i].time_s - knots[i - 1].time_s;
    const double last_share = std::min(1.0, (until_s - knots[i - 1].time_s) / duration_s);
    const Arc arc(knots[i - 1].state, knots[i].state, duration_s);
    for (int sample = 1; sample <= samples_per_arc; ++sample) {
      top_m = std::max(top_m, arc.position_m(last_share * sample / samples_per_arc).y);
    }
  }
  return top_m;
}

ArcSummary summarize(const ShellModel& shell, Vec3 muzzle_m, const AimSolution& aim) {
  const Vec3 arrival_mps = aim.arrival.velocity_mps;
  return {.elevation_deg = aim.elevation_deg,
          .apex_m = apex_m(shell.flight(), {muzzle_m, aim.velocity_mps}, aim.flight_s),
          .time_s = aim.flight_s,
          .fall_deg = fall_deg(arrival_mps),
          .speed_mps = length(arrival_mps)};
}

// Explains a shell's events in order, and keeps the state that later explanations need.
class ShotExplainer {
 public:
  ShotExplainer(const ShellModel& shell, const Pose& ship) : shell_(shell), ship_(ship) {}

  ShotStep explain(const Event& event) {
    std::string why;
    if (const auto* hit = std::get_if<PlateHit>(&event.what)) why = explain(*hit);
    if (const auto* water = std::get_if<WaterEntered>(&event.what)) why = explain(*water);
    if (const auto* ended = std::get_if<ShellEnded>(&event.what)) why = explain(*ended);
    if (const auto* dealt = std::get_if<DamageDealt>(&event.what)) why = explain(*dealt);
    return {event, ship_.ship_from_world(point_m_), why};
  }

 private:
  std::string explain(const PlateHit& hit) {
    point_m_ = hit.point_m;
    burst_on_plate_ = hit.verdict.bursts;
    std::string why = explain_verdict(shell_, hit);
    if (armed_at_m_ || !is_delay_fuzed() || hit.verdict.outcome != PlateOutcome::penetrated)
      return why;
    if (hit.fuze_armed) armed_at_m_ = point_m_;
    return fmt::format("{} The fuze needs an effective {:g} mm, and {}.", why,
                       shell_.type().fuze_threshold_mm, hit.fuze_armed ? "arms" : "stays unarmed");
  }

  std::string explain(const WaterEntered& water) {
    point_m_ = water.point_m;
    const Rules& rules = shell_.rules();
    if (water.skip_velocity_mps) {
      return fmt::format(
          "It meets the sea at {:.1f}°, under {:g}°, so it skips and flies on at {:.1f} m/s.",
          water.fall_deg, rules.skip_below_deg, length(*water.skip_velocity_mps));
    }
    if (rules.ruleset->has_skips_and_near_misses && shell_.type().kind == ShellKind::he) {
      return "HE bursts at the surface.";
    }
    if (!is_delay_fuzed()) return "Only AP goes on under water.";
    if (armed_at_m_) return "It runs on straight, and slows.";
    armed_at_m_ = point_m_;
    return "It runs on straight, and slows. The water arms the fuze.";
  }

  std::string explain(const ShellEnded& ended) {
    point_m_ = ended.point_m;
    is_inert_ = ended.is_broken || ended.has_faulty_fuze;
    if (!is_inert_) return explain_reason(ended);
    return fmt::format(
        "{} {}", explain_reason(ended),
        ended.is_broken
            ? "It has broken up, and does not burst."
            : fmt::format("It is a dud, as {:g}% of these shells are, and does not burst.",
                          100 * shell_.rules().ruleset->dud_chance(shell_)));
  }

  std::string explain_reason(const ShellEnded& ended) const {
    if (burst_on_plate_) return "HE and SAP burst on the first plate that does not turn them.";
    if (ended.reason == EndReason::stopped) return "It goes no farther than that plate.";
    if (ended.reason == EndReason::splash) return "It ends in the sea.";
    if (ended.reason == EndReason::terrain) return "It ends on land.";
    if (ended.reason == EndReason::burst && !is_delay_fuzed()) {
      return fmt::format(
          "A near miss: its {} fragments fly up to {:.1f} m, and can hole thin plating.",
          ended.fragments_m.size(),
          shell_.rules().fragment_reach_calibers * shell_.type().caliber_mm / 1000);
    }
    if (ended.reason != EndReason::expired && armed_at_m_) {
      return fmt::format("The fuze ran its {:g} s, and the shell is {:.1f} m from where it armed.",
                         shell_.type().fuze_delay_s, length(point_m_ - *armed_at_m_));
    }
    return fmt::format("A shell lasts {:g} s at most.", shell_.rules().shell_lifetime_s);
  }

  std::string explain(const DamageDealt& dealt) const {
    const Rules& rules = shell_.rules();
    const std::string dud_note = is_inert_
                                     ? fmt::format(" A shell that cannot burst does {:g}% of that.",
                                                   100 * rules.dud_damage_share)
                                     : "";
    const auto sentence = [&](std::string_view cause, double share) {
      return fmt::format("It {}, which does {:g}% of its {:g} damage.{}", cause, 100 * share,
                         shell_.type().damage, dud_note);
    };
    if (dealt.damage_class == DamageClass::citadel) {
      return sentence("ended in a vital compartment", rules.citadel_share);
    }
    if (dealt.damage_class == DamageClass::penetration) {
      return sentence("ended in a compartment that is not vital", rules.penetration_share);
    }
    return sentence("entered the ship and ended outside it", rules.overpenetration_share);
  }

  bool is_delay_fuzed() const { return has_delay_fuze(shell_.type().kind); }

  const ShellModel& shell_;
  CoordinateFrame ship_;
  Vec3 point_m_;
  std::optional<Vec3> armed_at_m_;
  bool burst_on_plate_ = false;
  bool is_inert_ = false;  // It ended broken, or with a faulty fuze.
};

void add_effects(const Event& event, ShotExplanation& shot) {
  const auto* changed = std::get_if<CompartmentChanged>(&event.what);
  if (changed != nullptr && changed->shell_id != 0) shot.changes.push_back(*changed);
  const auto* dealt = std::get_if<DamageDealt>(&event.what);
  if (dealt != nullptr && dealt->cause == DamageCause::detonation) {
    shot.detonation_damage += dealt->amount;
  }
}

std::optional<Triangle> armor_triangle(const ShipClass& ship, std::size_t index) {
  if (index < ship.armor.size()) return ship.armor.triangle(index);
  index -= ship.armor.size();
  for (const Turret& turret : ship.turrets) {
    if (index < turret.armor.size()) return turret.armor.triangle(index);
    index -= turret.armor.size();
  }
  return std::nullopt;
}

}  // namespace

std::optional<PlateHit> strike_triangle(const Engagement& engagement, double range_m,
                                        double angle_deg, std::size_t index) {
  const std::optional<Triangle> triangle = armor_triangle(engagement.ship(), index);
  if (!triangle) return std::nullopt;
  const Plate& plate = engagement.ship().plates[triangle->plate];
  const Vec3 arrival_mps = CoordinateFrame(engagement.target(angle_deg).pose)
                               .turn_to_ship(engagement.true_shot(range_m).arrival.velocity_mps);
  const Impact impact{.thickness_mm = plate.thickness_mm,
                      .quality = plate.quality,
                      .speed_mps = length(arrival_mps),
                      .obliquity_deg = obliquity_deg(arrival_mps, normal_of(*triangle)),
                      .ricochet_roll = std::nextafter(1.0, 0.0),
                      .armor = plate.armor,
                      .detailed_quality = plate.detailed_quality};
  return PlateHit{.thickness_mm = plate.thickness_mm,
                  .speed_in_mps = impact.speed_mps,
                  .verdict = strike_plate(engagement.shell(), impact),
                  .armor = plate.armor};
}

ShotExplanation explain_shot(const Engagement& engagement, double range_m, double angle_deg) {
  const ShellModel shell = engagement.shell();
  const AimSolution aim = engagement.true_shot(range_m);
  const Vec3 muzzle_m = Engagement::muzzle_m(range_m);
  // Adding zero turns -0, which no file can hold, into 0.
  ShotExplanation shot{.target = engagement.target(angle_deg),
                       .launch = {.shell_type = engagement.shell_type,
                                  .from_m = muzzle_m,
                                  .velocity_mps = aim.velocity_mps + Vec3{}},
                       .arc = summarize(shell, muzzle_m, aim),
                       .record = {.shell_id = 1}};

  ShotExplainer explainer(shell, shot.target.pose);
  const Scenario scenario{engagement.settings, engagement.catalog, {shot.target}, {{shot.launch}}};
  run_scenario(scenario, [&](std::span<const Event> events, const Battle&) {
    for (const Event& event : events) {
      if (shell_id_of(event)) shot.steps.push_back(explainer.explain(event));
      shot.record.add(event);
      add_effects(event, shot);
    }
  });
  return shot;
}

}  // namespace broadside
