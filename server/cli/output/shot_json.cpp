#include "server/cli/output/shot_json.hpp"

#include "server/analysis/sweep/sweep.hpp"

namespace broadside {
namespace {

std::string_view name_of(CompartmentChange change) {
  switch (change) {
    case CompartmentChange::fire_started:
      return "fire_started";
    case CompartmentChange::fire_ended:
      return "fire_ended";
    case CompartmentChange::flooding_started:
      return "flooding_started";
    case CompartmentChange::flooding_ended:
      return "flooding_ended";
    case CompartmentChange::module_disabled:
      return "module_disabled";
    case CompartmentChange::module_destroyed:
      return "module_destroyed";
    case CompartmentChange::module_restored:
      return "module_restored";
  }
  return {};
}

Json plate_json(const PlateHit& hit, const ShotStep& step) {
  const PlateVerdict& verdict = hit.verdict;
  return {{"plate", hit.plate},
          {"turret", hit.turret},
          {"outcome", word_for(verdict.outcome)},
          {"thickness_mm", hit.thickness_mm},
          {"obliquity_deg", verdict.obliquity_deg},
          {"effective_mm", verdict.effective_mm},
          {"penetration_mm", verdict.penetration_mm},
          {"speed_in_mps", hit.speed_in_mps},
          {"speed_out_mps", verdict.speed_out_mps},
          {"ship_point_m", json_of(step.ship_point_m)},
          {"why", step.why}};
}

template <class Shot>
void add_damage(const Shot& shot, const std::optional<DamageDealt>& damage, Json& json) {
  json["damage"] = damage ? damage->amount : 0;
  json["compartment"] = damage ? Json(damage->compartment) : Json();
  json["detonation_damage"] = shot.detonation_damage;
  json["changes"] = Json::array();
  for (const CompartmentChanged& changed : shot.changes) {
    json["changes"].push_back(
        {{"compartment", changed.compartment}, {"change", name_of(changed.change)}});
  }
}

}  // namespace

Json engagement_json(const Engagement& engagement) {
  return {{"shell", engagement.catalog->shell_types[engagement.shell_type].name},
          {"ship", engagement.ship().name},
          {"rules", engagement.settings.rules.ruleset->name},
          {"seed", engagement.settings.seed},
          {"aim_m", json_of(engagement.aim_in_ship_m)}};
}

Json shot_json(const ShotExplanation& shot) {
  Json json{{"elevation_deg", shot.arc.elevation_deg},
            {"apex_m", shot.arc.apex_m},
            {"time_s", shot.arc.time_s},
            {"fall_deg", shot.arc.fall_deg},
            {"speed_mps", shot.arc.speed_mps},
            {"outcome", shot_outcome_names.at(static_cast<std::size_t>(outcome_of(shot.record)))},
            {"entered_water", shot.record.entered_water},
            {"end", word_for(shot.record.end.value())},
            {"plates", Json::array()}};
  for (const ShotStep& step : shot.steps) {
    if (const auto* hit = std::get_if<PlateHit>(&step.event.what)) {
      json["plates"].push_back(plate_json(*hit, step));
    }
  }
  add_damage(shot, shot.record.damage, json);
  return json;
}

Json shot_json(const TorpedoShot& shot) {
  const std::optional<TorpedoHit>& hit = shot.ended.hit;
  Json json{{"time_s", shot.run_s},
            {"outcome", shot.damage ? "burst"
                        : hit       ? "dud"
                                    : "miss"},
            {"plates", Json::array()}};
  for (const TorpedoPlate& plate : hit ? hit->plates : std::vector<TorpedoPlate>{}) {
    json["plates"].push_back(
        {{"plate", plate.plate}, {"thickness_mm", plate.thickness_mm}, {"depth_m", plate.depth_m}});
  }
  add_damage(shot, shot.damage, json);
  return json;
}

}  // namespace broadside
