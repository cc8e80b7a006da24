#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/output/output.hpp"
#include "server/cli/output/save_shot.hpp"
#include "server/cli/output/shot_json.hpp"
#include "server/cli/output/torpedo_report.hpp"

namespace broadside {
namespace {

struct Arguments : EngagementArguments {
  std::optional<double> range_m;
  double angle_deg = 0;
  std::optional<std::filesystem::path> save;
  bool json = false;
};

void print_arc(const ArcSummary& arc, double muzzle_speed_mps) {
  print(
      fmt::format("\nArc\n  leaves at {:g} m/s and {:.2f}° of elevation, and rises to {:.0f} m\n"
                  "  arrives after {:.2f} s at {:.1f} m/s, {} at {:.2f}°\n",
                  muzzle_speed_mps, arc.elevation_deg, arc.apex_m, arc.time_s, arc.speed_mps,
                  arc.fall_deg < 0 ? "climbing" : "falling", std::abs(arc.fall_deg)));
}

std::string plate_lines(const PlateHit& hit, int number, const std::string& where,
                        const Rules& rules) {
  const PlateVerdict& verdict = hit.verdict;
  const bool is_hard = hit.armor == ArmorKind::face_hardened && rules.ruleset->name == "detailed";
  return fmt::format(
      "Plate {}: {}{}, {}, at {}\n"
      "  angle {:.1f}°, nominal {:g} mm{}, effective {:.1f} mm, penetration {:.1f} mm, "
      "speed {:.1f} to {:.1f} m/s",
      number, printable(hit.plate), hit.turret.empty() ? "" : " on " + printable(hit.turret),
      word_for(verdict.outcome), where, verdict.obliquity_deg, hit.thickness_mm,
      is_hard ? " face-hardened" : "", verdict.effective_mm, verdict.penetration_mm,
      hit.speed_in_mps, verdict.speed_out_mps);
}

std::string damage_line(const DamageDealt& dealt) {
  std::string line = fmt::format("Damage: {:.10g}, {}, in {}", dealt.amount,
                                 word_for(dealt.damage_class), printable(dealt.compartment));
  if (dealt.hit_points_left)
    line += fmt::format("; {:.10g} hit points left", *dealt.hit_points_left);
  return line;
}

void print_steps(const ShotExplanation& shot, const Rules& rules) {
  int plates = 0;
  for (const auto& [event, ship_point_m, why] : shot.steps) {
    const std::string where = point_text(ship_point_m);
    std::string what;
    if (const auto* hit = std::get_if<PlateHit>(&event.what)) {
      what = plate_lines(*hit, ++plates, where, rules);
    } else if (const auto* water = std::get_if<WaterEntered>(&event.what)) {
      what =
          (water->skip_velocity_mps ? "Skips off the water at " : "Enters the water at ") + where;
    } else if (const auto* ended = std::get_if<ShellEnded>(&event.what)) {
      what = fmt::format("End: {}, at {}", word_for(ended->reason), where);
    } else if (const auto* dealt = std::get_if<DamageDealt>(&event.what)) {
      what = damage_line(*dealt);
    }
    print(fmt::format("\n{}\n  {}\n", what, why));
  }
  if (shot.record.damage) return;
  print(fmt::format("\nDamage: none\n  {}\n",
                    plates == 0 ? "It missed the ship." : "It entered no compartment."));
}

std::string_view words_for(CompartmentChange change) {
  switch (change) {
    case CompartmentChange::fire_started:
      return "catches fire";
    case CompartmentChange::fire_ended:
      return "stops burning";
    case CompartmentChange::flooding_started:
      return "begins to flood";
    case CompartmentChange::flooding_ended:
      return "stops flooding";
    case CompartmentChange::module_disabled:
      return "is put out of action";
    case CompartmentChange::module_destroyed:
      return "is destroyed";
    case CompartmentChange::module_restored:
      return "works again";
  }
  return {};
}

template <class Shot>
void print_effects(const Shot& shot) {
  if (shot.changes.empty() && shot.detonation_damage == 0) return;
  print_line("\nAftermath");
  for (const CompartmentChanged& changed : shot.changes) {
    print_line(fmt::format("  {} {}", printable(changed.compartment), words_for(changed.change)));
  }
  if (shot.detonation_damage > 0) {
    print_line(fmt::format("  A magazine blows up, for {:.10g} more.", shot.detonation_damage));
  }
}

void declare(Options& options, Arguments& arguments) {
  declare_engagement(options, arguments);
  options.number({"--range-m", "R", "From the gun to the aim point; it must be given"},
                 arguments.range_m, 1, position_max_m);
  options.number({"--angle-deg", "A", "0 is broadside on, 90 bow on and -90 stern on"},
                 arguments.angle_deg, -180, 180);
  options.text({"--save", "FILE", "Also save it as a scenario that expects what happened"},
               arguments.save);
  options.flag("--json", "Print one line of JSON", arguments.json);
}

void print_heading(const Engagement& engagement, const Arguments& arguments) {
  print_line(engagement_title(engagement));
  for (const std::string& note : override_notes(arguments)) print_line(note);
  print_line(fmt::format("Range {} m, angle {}°, aimed at {} (meters to port, up and forward)",
                         *arguments.range_m, arguments.angle_deg,
                         point_text(engagement.aim_in_ship_m)));
}

ExitStatus print_as_json(const Engagement& engagement, const Arguments& arguments,
                         const Json& shot) {
  Json json = engagement_json(engagement);
  json["set"] = arguments.content.overrides;
  json["range_m"] = *arguments.range_m;
  json["angle_deg"] = arguments.angle_deg;
  json.update(shot);
  print_json(json);
  return ExitStatus::success;
}

ExitStatus run_torpedo(Engagement engagement, const Arguments& arguments) {
  if (arguments.save)
    throw InputError("a scenario holds only shells; leave out --save for a torpedo");
  const ShellType& type = engagement.catalog->shell_types[engagement.shell_type];
  engagement.aim_in_ship_m.y = -type.torpedo.depth_m;
  const TorpedoShot shot = shoot_torpedo(engagement, *arguments.range_m, arguments.angle_deg);
  if (arguments.json) return print_as_json(engagement, arguments, shot_json(shot));
  print_heading(engagement, arguments);
  print_torpedo_steps(shot, type, engagement.settings.rules);
  print_effects(shot);
  return ExitStatus::success;
}

ExitStatus run(const Arguments& arguments) {
  if (!arguments.range_m) throw InputError("--range-m is required; see `broadside shot --help`");
  if (arguments.save && !arguments.content.overrides.empty()) {
    throw InputError(
        "a saved scenario would lack the changes of --set; make them in a copy of the file, or "
        "leave out --save");
  }
  Engagement engagement = load_engagement(arguments);
  // Aimed at the centerline, a falling shell would pass over the belt.
  engagement.aim_in_ship_m =
      arguments.aim_or(side_amidships_m(engagement.ship(), arguments.angle_deg));
  if (engagement.catalog->shell_types[engagement.shell_type].kind == ShellKind::torpedo) {
    return run_torpedo(engagement, arguments);
  }
  const ShotExplanation shot = explain_shot(engagement, *arguments.range_m, arguments.angle_deg);
  if (arguments.save) save_shot(*arguments.save, arguments, arguments.angle_deg, shot);
  if (arguments.json) return print_as_json(engagement, arguments, shot_json(shot));

  print_heading(engagement, arguments);
  print_arc(shot.arc, engagement.shell().type().muzzle_speed_mps);
  print_steps(shot, engagement.settings.rules);
  print_effects(shot);
  return ExitStatus::success;
}

}  // namespace

Subcommand shot_command() {
  return subcommand("shot", "Explain one shot, plate by plate", declare, run);
}

}  // namespace broadside
