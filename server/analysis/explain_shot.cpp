#include "server/analysis/explain_shot.hpp"

#include <cmath>

#include <fmt/core.h>

#include "ballistics/arc.hpp"
#include "ballistics/math.hpp"
#include "ballistics/trajectory.hpp"
#include "server/analysis/run_scenario.hpp"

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

// Compares the penetration with the thickness that it must exceed. A ruleset gives penetration
// either for a perpendicular hit, to compare with the effective thickness, or for the actual angle.
std::string compare_penetration(const ShellModel& shell, const PlateHit& hit,
                                std::string_view verb) {
  const double penetration_mm = hit.verdict.penetration_mm;
  if (!has_delay_fuze(shell.type().kind)) {
    return fmt::format("its {:g} mm of penetration, the same at any angle, {} the plate's {:g} mm",
                       penetration_mm, verb, hit.thickness_mm);
  }
  if (penetration_mm == thickest_beaten_mm(shell, hit.speed_in_mps, 0)) {
    return fmt::format("its {:.1f} mm of penetration {} the effective {:.1f} mm", penetration_mm,
                       verb, hit.verdict.effective_mm);
  }
  return fmt::format("its {:.1f} mm of penetration at this angle {} the plate's {:g} mm",
                     penetration_mm, verb, hit.thickness_mm);
}

std::string explain_ricochet(const ShellModel& shell, const PlateHit& hit) {
  const PlateVerdict& verdict = hit.verdict;
  if (verdict.ricochet_chance < 1) {
    return fmt::format("At {:.1f}° the chance of a ricochet is {:.1f}%, and it came up.",
                       verdict.obliquity_deg, 100 * verdict.ricochet_chance);
  }
  // Some rulesets turn only a shell that the plate would otherwise stop.
  const Impact thinner{.thickness_mm = std::min(hit.thickness_mm, verdict.penetration_mm) * 0.999,
                       .speed_mps = hit.speed_in_mps,
                       .obliquity_deg = verdict.obliquity_deg};
  if (verdict.penetration_mm <= hit.thickness_mm &&
      strike_plate(shell, thinner).reason == PlateReason::beaten) {
    return fmt::format("At {:.1f}° it glances off, since {}.", verdict.obliquity_deg,
                       compare_penetration(shell, hit, "does not beat"));
  }
  return fmt::format("At {:.1f}° a ricochet off this plate is certain.", verdict.obliquity_deg);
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
    if (!is_delay_fuzed()) return "Only AP goes on under water.";
    if (armed_at_m_) return "It runs on straight, and slows.";
    armed_at_m_ = point_m_;
    return "It runs on straight, and slows. The water arms the fuze.";
  }

  std::string explain(const ShellEnded& ended) {
    point_m_ = ended.point_m;
    if (burst_on_plate_) return "HE and SAP burst on the first plate that does not turn them.";
    if (ended.reason == EndReason::stopped) return "It goes no farther than that plate.";
    if (ended.reason == EndReason::splash) return "It ends in the sea.";
    if (ended.reason == EndReason::terrain) return "It ends on land.";
    if (ended.reason == EndReason::burst && armed_at_m_) {
      return fmt::format("The fuze ran its {:g} s, and the shell is {:.1f} m from where it armed.",
                         shell_.type().fuze_delay_s, length(point_m_ - *armed_at_m_));
    }
    return fmt::format("A shell lasts {:g} s at most.", shell_.rules().shell_lifetime_s);
  }

  std::string explain(const DamageDealt& dealt) const {
    const auto sentence = [&](std::string_view cause, double share) {
      return fmt::format("It {}, which does {:g}% of its {:g} damage.", cause, 100 * share,
                         shell_.type().damage);
    };
    const Rules& rules = shell_.rules();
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
  const auto& [a, b, c] = triangle->corners_m;
  const Plate& plate = engagement.ship().plates[triangle->plate];
  const Vec3 arrival_mps = CoordinateFrame(engagement.target(angle_deg).pose)
                               .turn_to_ship(engagement.true_shot(range_m).arrival.velocity_mps);
  const Impact impact{.thickness_mm = plate.thickness_mm,
                      .quality = plate.quality,
                      .speed_mps = length(arrival_mps),
                      .obliquity_deg = obliquity_deg(arrival_mps, direction(cross(b - a, c - a))),
                      .ricochet_roll = std::nextafter(1.0, 0.0)};
  return PlateHit{.thickness_mm = plate.thickness_mm,
                  .speed_in_mps = impact.speed_mps,
                  .verdict = strike_plate(engagement.shell(), impact)};
}

std::string explain_verdict(const ShellModel& shell, const PlateHit& hit) {
  const PlateVerdict& verdict = hit.verdict;
  const std::string chance_note =
      verdict.ricochet_chance > 0
          ? fmt::format(" It escaped a ricochet, of which the chance was {:.1f}%.",
                        100 * verdict.ricochet_chance)
          : "";
  switch (verdict.reason) {
    case PlateReason::beaten:
      return fmt::format("It gets through: {}.{}", compare_penetration(shell, hit, "beats"),
                         chance_note);
    case PlateReason::overmatched:
      return fmt::format(
          "Overmatch: the caliber is over {:g} times the thickness, so it cannot ricochet, and {}.",
          shell.rules().overmatch_ratio, compare_penetration(shell, hit, "beats"));
    case PlateReason::too_thick:
      return fmt::format("The plate holds: {}.{}", compare_penetration(shell, hit, "does not beat"),
                         chance_note);
    case PlateReason::too_oblique:
      return explain_ricochet(shell, hit);
    case PlateReason::no_room_to_turn:
      return "It would have ricocheted, but the plate just passed leaves it no room to turn.";
    case PlateReason::too_many_ricochets:
      return fmt::format(
          "It would have ricocheted, but has had the {:g} ricochets that a shell may.",
          shell.rules().ricochets_max);
  }
  return {};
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
