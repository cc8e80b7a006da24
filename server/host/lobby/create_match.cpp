#include "server/host/lobby/create_match.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/battle/modes/mode.hpp"
#include "server/wire/client_input.hpp"

namespace broadside {
namespace {

MatchKind match_kind_from_wire(v1::MatchKind kind) {
  if (kind == v1::MATCH_KIND_DIRECTED) return MatchKind::directed;
  return kind == v1::MATCH_KIND_STEPPED ? MatchKind::stepped : MatchKind::players;
}

bool is_allowed(const v1::CreateMatch& request, const Rights& rights, const MatchPlan& defaults) {
  const bool needs_director = match_kind_from_wire(request.kind()) != MatchKind::players ||
                              request.tick_hz() != 0 || request.time_scale() != 0 ||
                              request.seed() != 0 || request.hold_start();
  return rights.create_matches && rights.match_id == 0 && (rights.direct || !needs_director) &&
         (defaults.allows_spectators || request.allows_spectators() != v1::CHOICE_YES);
}

bool is_in_bounds(const v1::CreateMatch& request, const HostLimits& limits) {
  const auto is_unset_or_within = [](double value, double min, double max) {
    return value == 0 || (value >= min && value <= max);
  };
  return request.name().size() <= name_bytes_max &&
         is_unset_or_within(request.seats(), seats_min, limits.seats_per_match) &&
         is_unset_or_within(request.duration_s(), 0, duration_max_s) &&
         is_within(request.wait_s(), 0, start_delay_max_s) &&
         is_within(request.countdown_s(), 0, start_delay_max_s) &&
         is_unset_or_within(request.tick_hz(), tick_hz_min, tick_hz_max) &&
         is_unset_or_within(request.time_scale(), time_scale_min, time_scale_max);
}

void take(v1::Choice choice, bool& value) {
  if (choice != v1::CHOICE_UNSPECIFIED) value = choice == v1::CHOICE_YES;
}

template <class Number>
void take(Number given, Number& value) {
  if (given != 0) value = given;
}

MatchPlan with_requested_settings(const v1::CreateMatch& request, MatchPlan plan) {
  plan.name = request.name();
  plan.is_public = request.is_public();
  plan.kind = match_kind_from_wire(request.kind());
  if (plan.kind == MatchKind::players) {
    take(request.seats(), plan.seats);
    take(request.bots(), plan.bots);
  } else {
    plan.seats = 0;
    plan.bots = false;
    plan.duration_s = 0;
    plan.countdown_s = 0;
    plan.mode.clear();
  }
  if (!request.mode().empty()) plan.mode = lowered(request.mode());
  take(request.players_to_start(), plan.players_to_start);
  plan.players_to_start = std::min(plan.players_to_start, plan.seats);
  take(request.wait_s(), plan.wait_s);
  take(request.countdown_s(), plan.countdown_s);
  plan.holds_start = request.hold_start();
  take(request.duration_s(), plan.duration_s);
  take(request.fog_of_war(), plan.battle.fog_of_war);
  take(request.allows_spectators(), plan.allows_spectators);
  take(request.tick_hz(), plan.battle.tick_hz);
  take(request.time_scale(), plan.battle.time_scale);
  take(request.seed(), plan.battle.seed);
  plan.flush_hz = std::min(plan.flush_hz, plan.battle.tick_hz);
  return plan;
}

}  // namespace

std::variant<MatchPlan, v1::Refusal> plan_match(const v1::CreateMatch& request,
                                                const Rights& rights, const HostSettings& settings,
                                                const Catalog& catalog) {
  if (!is_allowed(request, rights, settings.match)) return v1::REFUSAL_NOT_ALLOWED;
  if (!is_in_bounds(request, settings.limits)) return v1::REFUSAL_OUT_OF_BOUNDS;
  MatchPlan plan = with_requested_settings(request, settings.match);
  if (request.players_to_start() > plan.seats) return v1::REFUSAL_OUT_OF_BOUNDS;

  plan.key = rights.match_key;

  if (!request.map_name().empty()) {
    plan.battle.map = index_named(catalog.maps, request.map_name());
    if (!plan.battle.map) return v1::REFUSAL_UNKNOWN_MAP;
  }
  if (!has_playable_mode(plan.battle_settings(), catalog)) return v1::REFUSAL_UNKNOWN_MODE;
  // Naming the server's default ruleset keeps the constants from the config.
  if (!request.rules().empty() && lowered(request.rules()) != plan.battle.rules.ruleset->name) {
    const std::optional<Rules> rules = rules_named(request.rules());
    if (!rules) return v1::REFUSAL_UNKNOWN_RULES;
    plan.battle.rules = *rules;
  }
  const auto cannot_fight = [&](std::uint32_t ship) {
    return unusable_shell(catalog.ship_classes[ship], plan.battle.rules, catalog) != nullptr;
  };
  if (plan.seats > 0 && std::ranges::any_of(plan.ships, cannot_fight)) {
    return v1::REFUSAL_UNKNOWN_RULES;
  }
  return plan;
}

}  // namespace broadside
