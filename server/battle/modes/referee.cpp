#include "server/battle/modes/referee.hpp"

#include <algorithm>

#include "common/check.hpp"
#include "server/battle/modes/spotting_score.hpp"
#include "server/battle/modes/zones.hpp"

namespace broadside {
namespace {

// Returns 0 if there is no limit.
double time_limit_s(const BattleProgress& progress, const BattleSettings& settings) {
  if (settings.duration_s == 0) return 0;
  return settings.time_s(progress.started_tick.value_or(0)) + settings.duration_s;
}

bool is_time_up(const TickContext& context) {
  const std::uint32_t ticks =
      context.state.tick + 1 - context.state.progress.started_tick.value_or(0);
  const double duration_s = context.settings.duration_s;
  return duration_s > 0 && context.settings.time_s(ticks) >= duration_s;
}

// Whether a ship could be on a torpedo's track when the torpedo passes, at half again its top
// speed.
bool could_meet(const Torpedo& torpedo, const Ship& ship, const TickContext& context) {
  if (ship.sunk || ship.id == torpedo.owner_id) return false;
  const ShipClass& ship_class = context.class_of(ship);
  const double ship_mps = 1.5 * std::max(ship_class.handling.speed_max_mps * ship.speed_scale,
                                         length(ship.velocity_mps));
  const double torpedo_mps = length(torpedo.velocity_mps);
  if (torpedo_mps <= ship_mps) return true;

  const double now_s = context.tick_end_s();
  const double run_s =
      context.catalog.shell_types[torpedo.shell_type].torpedo.range_m / torpedo_mps;
  const Vec3 offset_m = ship.pose.position_m - torpedo.position_m(now_s);
  const Vec3 heading = torpedo.velocity_mps / torpedo_mps;
  // The ship's best chance comes a little after the torpedo is abreast of it.
  const double best_m =
      dot(offset_m, heading) + length(cross(offset_m, heading)) * ship_mps /
                                   std::sqrt(torpedo_mps * torpedo_mps - ship_mps * ship_mps);
  const double best_s =
      std::max(0.0, std::min(best_m / torpedo_mps, torpedo.launched_s + run_s - now_s));
  return length(offset_m - torpedo.velocity_mps * best_s) <=
         radius_m(ship_class.armor.bounds()) + ship_mps * best_s;
}

bool is_anything_in_flight(const TickContext& context) {
  const BattleState& state = context.state;
  return !state.shells.empty() || std::ranges::any_of(state.torpedoes, [&](const Torpedo& torpedo) {
    return std::ranges::any_of(
        state.ships, [&](const Ship& ship) { return could_meet(torpedo, ship, context); });
  });
}

bool has_started(const BattleState& state) {
  return !state.progress.is_before_start() && (state.tick > 0 || state.progress.started_tick);
}

void change_phase(const PhaseChanged& change, double time_s, const TickContext& context) {
  context.state.progress.phase = change.phase;
  context.state.progress.until_s = change.until_s;
  context.emit(time_s, change);
}

void start_now(const TickContext& context) {
  BattleProgress& progress = context.state.progress;
  progress.phase = Phase::battle;
  progress.until_s = 0;
  progress.started_tick = context.state.tick;
  context.emit(MatchStarted{time_limit_s(progress, context.settings)});
}

}  // namespace

Referee::Referee(const TickContext& context)
    : context_(context), mode_(find_mode(context.settings.mode)) {
  BROADSIDE_CHECK(has_playable_mode(context.settings, context.catalog));
}

void Referee::begin_tick() const {
  if (context_.state.tick == 0 && mode_->begin != nullptr) mode_->begin(context_);
  const BattleProgress& progress = context_.state.progress;
  if (progress.phase == Phase::countdown && context_.tick_start_s() >= progress.until_s)
    start_now(context_);
}

// What is in flight lands before the verdict, unless the time limit comes first.
void Referee::end_tick() const {
  BattleProgress& progress = context_.state.progress;
  if (progress.is_before_start() || progress.ending) return;
  if (context_.settings.fog_of_war) credit_spotters(context_);
  if (mode_->update != nullptr) mode_->update(context_);

  std::optional<Ending> verdict =
      mode_->verdict != nullptr ? mode_->verdict(context_) : std::nullopt;
  if (!verdict) verdict = progress.provisional_ending;
  if (is_time_up(context_) || (verdict && !is_anything_in_flight(context_))) {
    progress.phase = Phase::ending;
    progress.ending = verdict.value_or(Ending{Ending::Reason::time, mode_->leader(context_)});
  } else if (verdict) {
    if (progress.phase == Phase::battle)
      change_phase({Phase::ending}, context_.tick_end_s(), context_);
    progress.provisional_ending = verdict;
  }
}

Receipt hold_start(const HoldStart& hold, const TickContext& context) {
  if (has_started(context.state)) return {Refusal::already_started};
  const double until_s = hold.wait_s > 0 ? context.tick_start_s() + hold.wait_s : 0;
  change_phase({Phase::waiting, until_s}, context.tick_start_s(), context);
  return {};
}

Receipt start_battle(const StartBattle& start, const TickContext& context) {
  if (has_started(context.state)) return {Refusal::already_started};
  const std::uint32_t tick = context.tick_after(start.countdown_s);
  if (tick == context.state.tick) {
    start_now(context);
  } else {
    change_phase({Phase::countdown, context.settings.time_s(tick)}, context.tick_start_s(),
                 context);
  }
  return {};
}

std::optional<Refusal> refusal_in_phase(const Command& command, Phase phase) {
  if (phase == Phase::battle) return std::nullopt;
  const bool is_shot = std::holds_alternative<FireSalvo>(command) ||
                       std::holds_alternative<LaunchShell>(command) ||
                       std::holds_alternative<LaunchTorpedo>(command);
  // A ship may still use a consumable to survive the ending.
  const bool is_early_use =
      std::holds_alternative<UseConsumable>(command) && phase != Phase::ending;
  if (!is_shot && !is_early_use) return std::nullopt;
  return phase == Phase::ending ? Refusal::battle_ending : Refusal::not_started;
}

std::vector<Event> progress_events(const BattleState& state, const BattleSettings& settings) {
  const BattleProgress& progress = state.progress;
  std::vector<Event> events;
  const auto add = [&](decltype(Event::what) what) {
    events.push_back({std::max(state.tick, 1U) - 1, settings.time_s(state.tick), std::move(what)});
  };
  if (const auto tick = progress.started_tick) {
    events.push_back(
        {*tick, settings.time_s(*tick), MatchStarted{time_limit_s(progress, settings)}});
  }
  if (progress.phase != Phase::battle && !progress.ending)
    add(PhaseChanged{progress.phase, progress.until_s});
  for (std::uint32_t index = 0; index < progress.zones.size(); ++index) {
    add(zone_status(index, progress.zones[index], settings.rules));
  }
  if (!progress.points.empty()) add(PointsChanged{progress.points});
  return events;
}

}  // namespace broadside
