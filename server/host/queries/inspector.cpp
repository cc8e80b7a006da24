#include "server/host/queries/inspector.hpp"

#include <variant>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/analysis/shot/explain_shot.hpp"
#include "server/analysis/shot/explain_verdict.hpp"
#include "server/analysis/sweep/painting.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/enums.hpp"
#include "server/wire/events.hpp"
#include "server/wire/vectors.hpp"

namespace broadside {
namespace {

// This limits how long one query delays the others.
constexpr std::uint32_t cells_per_page = 800;

// No point of a ship is farther than this from the middle of its armor.
constexpr double ship_reach_m = 1000;

std::variant<Engagement, v1::Refusal> engagement_of(const v1::Engagement& asked,
                                                    const std::shared_ptr<const Catalog>& catalog,
                                                    const Rules& default_rules) {
  const bool is_default =
      asked.rules().empty() || lowered(asked.rules()) == default_rules.ruleset->name;
  const std::optional<Rules> rules = is_default ? default_rules : rules_named(asked.rules());
  if (!rules) return v1::REFUSAL_UNKNOWN_RULES;
  const auto ship = index_named(catalog->ship_classes, asked.ship_class());
  if (!ship) return v1::REFUSAL_UNKNOWN_SHIP_CLASS;
  const auto shell = index_named(catalog->shell_types, asked.shell_type());
  if (!shell || !catalog->shell_types[*shell].has_figures_for(rules->ruleset->name)) {
    return v1::REFUSAL_UNKNOWN_SHELL_TYPE;
  }
  if (asked.range_m() < 1 || asked.range_m() > position_max_m ||
      std::abs(asked.angle_deg()) > 180) {
    return v1::REFUSAL_OUT_OF_BOUNDS;
  }
  return Engagement{{.rules = *rules}, catalog, *shell, *ship};
}

bool aim(Engagement& engagement, const v1::Vec3& point_m) {
  engagement.aim_in_ship_m = from_wire(point_m);
  return length(engagement.aim_in_ship_m - armor_bounds(engagement.ship()).center_m()) <=
         ship_reach_m;
}

void answer(const v1::ShotQuery& query, Engagement engagement, v1::Answer& out) {
  if (!aim(engagement, query.ship_aim_m())) return out.set_refusal(v1::REFUSAL_OUT_OF_BOUNDS);
  const double angle_deg = query.engagement().angle_deg();
  const ShotExplanation shot = explain_shot(engagement, query.engagement().range_m(), angle_deg);

  v1::ShotAnswer& reply = *out.mutable_shot();
  write(shot.target.pose.position_m, reply.mutable_target()->mutable_position_m());
  reply.mutable_target()->set_yaw_deg(Engagement::yaw_deg(angle_deg));
  reply.set_elevation_deg(shot.arc.elevation_deg);
  reply.set_shell_flight_s(shot.arc.time_s);
  reply.set_fall_deg(shot.arc.fall_deg);
  reply.set_arrival_speed_mps(shot.arc.speed_mps);
  const Battle battle(engagement.settings, engagement.catalog);
  for (const ShotStep& step : shot.steps) {
    v1::ShotStep& step_out = *reply.add_steps();
    *step_out.mutable_event() = to_wire(step.event, battle);
    step_out.set_why(step.why);
  }
  const auto add_effect = [&](const auto& what) {
    const Event& last = shot.steps.back().event;
    *reply.add_steps()->mutable_event() = to_wire({last.tick, last.time_s, what}, battle);
  };
  for (const CompartmentChanged& changed : shot.changes) add_effect(changed);
  if (shot.detonation_damage > 0) {
    add_effect(DamageDealt{.ship_id = 1,  // The target is the only ship.
                           .amount = shot.detonation_damage,
                           .hit_points_left = 0,
                           .cause = DamageCause::detonation});
  }
}

void answer(const v1::PlateQuery& query, Engagement engagement, v1::Answer& out) {
  if (!aim(engagement, query.ship_aim_m())) return out.set_refusal(v1::REFUSAL_OUT_OF_BOUNDS);
  std::optional<PlateHit> hit = strike_triangle(engagement, query.engagement().range_m(),
                                                query.engagement().angle_deg(), query.triangle());
  if (!hit) return out.set_refusal(v1::REFUSAL_OUT_OF_BOUNDS);
  PlateVerdict& verdict = hit->verdict;
  v1::PlateAnswer& reply = *out.mutable_plate();
  reply.set_obliquity_deg(verdict.obliquity_deg);
  reply.set_effective_mm(verdict.effective_mm);
  reply.set_penetration_mm(verdict.penetration_mm);
  reply.set_ricochet_chance(verdict.ricochet_chance);
  reply.set_outcome(wire_enum<v1::PlateOutcome>(verdict.outcome));
  // No shell was fired, so the explanation must not say that one escaped a ricochet.
  if (verdict.outcome != PlateOutcome::ricochet) verdict.ricochet_chance = 0;
  reply.set_why(explain_verdict(engagement.shell(), *hit));
}

void answer(const v1::PaintQuery& query, Engagement engagement, v1::Answer& out) {
  const Painting painting(std::move(engagement), query.engagement().range_m(),
                          query.engagement().angle_deg());
  const Painting::Grid& grid = painting.grid();
  if (query.first_cell() >= grid.cells()) return out.set_refusal(v1::REFUSAL_OUT_OF_BOUNDS);
  v1::PaintAnswer& reply = *out.mutable_paint();
  write(grid.corner_m, reply.mutable_ship_corner_m());
  write(grid.column_m, reply.mutable_ship_column_m());
  write(grid.row_m, reply.mutable_ship_row_m());
  reply.set_columns(grid.columns);
  reply.set_rows(grid.rows);
  const std::uint32_t count = std::min(cells_per_page, grid.cells() - query.first_cell());
  for (const ShotOutcome outcome : painting.paint(query.first_cell(), count)) {
    reply.add_outcomes(wire_enum<v1::ShotOutcome>(outcome));
  }
}

}  // namespace

v1::Answer inspect(const v1::Query& query, const std::shared_ptr<const Catalog>& catalog,
                   const Rules& default_rules) {
  v1::Answer out;
  const auto answer_one = [&](const auto& asked) {
    auto engagement = engagement_of(asked.engagement(), catalog, default_rules);
    if (const auto* const refusal = std::get_if<v1::Refusal>(&engagement)) {
      return out.set_refusal(*refusal);
    }
    answer(asked, std::get<Engagement>(std::move(engagement)), out);
  };
  try {
    if (query.has_shot()) answer_one(query.shot());
    if (query.has_plate()) answer_one(query.plate());
    if (query.has_paint()) answer_one(query.paint());
  } catch (const InputError&) {
    out.set_refusal(v1::REFUSAL_OUT_OF_RANGE);
  }
  return out;
}

}  // namespace broadside
