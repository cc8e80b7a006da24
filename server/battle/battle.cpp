#include "server/battle/battle.hpp"

#include <algorithm>

#include "common/prefetch.hpp"
#include "server/battle/commands/command_executor.hpp"
#include "server/battle/commands/removed_ships.hpp"
#include "server/battle/damage/damage_control.hpp"
#include "server/battle/effects/effects.hpp"
#include "server/battle/gunnery/secondaries.hpp"
#include "server/battle/modes/referee.hpp"
#include "server/battle/shells/hit_finder.hpp"
#include "server/battle/shells/shell_stepper.hpp"
#include "server/battle/torpedoes/run.hpp"
#include "server/battle/vision/fog_of_war.hpp"
#include "server/battle/vision/smoke.hpp"

namespace broadside {

class Battle::Impl {
 public:
  Impl(BattleSettings settings, std::shared_ptr<const Catalog> catalog, BattleState state)
      : settings_(std::move(settings)),
        catalog_(std::move(catalog)),
        shell_models_(catalog_->shell_types, settings_.rules),
        state_(std::move(state)) {
    if (const Map* const map = context_.map()) finder_.watch_land(*map);
  }

  void step(std::span<const Command> commands) {
    report_.receipts.clear();
    report_.events.clear();
    report_.redacted_events.clear();
    if (settings_.ships_max == unlimited_ships && state_.tick % ticks_to_forget == 0) {
      forget_removed_ships(state_);
    }
    referee_.begin_tick();
    for (const Command& command : commands)
      report_.receipts.push_back(execute(command, shell_models_, motion_, context_));
    if (state_.progress.phase == Phase::battle) fire_secondaries(shell_models_, context_);
    apply_effects(context_);
    for (Ship& ship : state_.ships) update_damage_effects(ship, context_);
    const std::span<const ArmorCollider> colliders = motion_.move(context_);
    fly_shells(colliders);
    move_torpedoes(colliders);
    deal_damage(pending_, context_);
    sort_events();
    referee_.end_tick();
    if (settings_.fog_of_war) fog_.update(std::ranges::any_of(commands, forces_spotting_update));
    ++state_.tick;
    remove_ended_effects(context_);
    remove_ended_smoke(context_);
  }

  void restore(const BattleState& state) {
    state_ = state;
    finder_.wake_all();
  }

 private:
  friend Battle;

  // Looking for references visits every shell, so it is not done in every tick.
  static constexpr std::uint32_t ticks_to_forget = 32;

  // Whether a command makes spotting run in this tick instead of at its next interval.
  static bool forces_spotting_update(const Command& command) {
    return std::holds_alternative<SpawnShip>(command) || std::holds_alternative<TuneShip>(command);
  }

  void fly_shells(std::span<const ArmorCollider> colliders) {
    substep_.begin_tick(state_.tick);
    if (!steps_every_shell_) finder_.watch(colliders, substep_);
    const SubstepContext context{settings_,      state_.tick, substep_,      colliders,
                                 report_.events, pending_,    context_.map()};
    for (; substep_.start_s() < context_.tick_end_s(); substep_.next()) {
      ended_.clear();
      const auto eventful =
          in_order(steps_every_shell_ ? finder_.pick_all(state_.shells.size())
                                      : finder_.advance(state_.shells, shell_models_, substep_));
      for (std::size_t i = 0; i < eventful.size(); ++i) {
        if (i + 1 < eventful.size()) prefetch(state_.shells[eventful[i + 1]]);
        const std::uint32_t index = eventful[i];
        Shell& shell = state_.shells[index];
        if (settings_.fog_of_war) fog_.track(shell);
        const StepResult result =
            ShellStepper(shell, shell_models_[shell.shell_type], context).run();
        if (result == StepResult::ended) ended_.push_back(index);
      }
      if (settings_.fog_of_war) std::ranges::sort(ended_);
      finder_.remove(state_.shells, ended_);
    }
  }

  void move_torpedoes(std::span<const ArmorCollider> colliders) {
    for (const Torpedo& ended : run_torpedoes(colliders, pending_, context_)) {
      if (settings_.fog_of_war) fog_.track(ended);
    }
  }

  // Sorts by time, and keeps the order of simultaneous events. Each event is moved only once.
  void sort_events() {
    std::vector<Event>& events = report_.events;
    if (std::ranges::is_sorted(events, {}, &Event::time_s)) return;
    event_order_.clear();
    for (const Event& event : events) event_order_.emplace_back(event.time_s, event_order_.size());
    std::ranges::stable_sort(event_order_, {}, &std::pair<double, std::size_t>::first);
    sorted_events_.clear();
    for (const auto& [time_s, index] : event_order_)
      sorted_events_.push_back(std::move(events[index]));
    events.swap(sorted_events_);
  }

  // A shell's index depends on when other shells ended. Under fog of war, that must not decide the
  // order of simultaneous events, so shells are processed in order of id.
  std::span<const std::uint32_t> in_order(std::span<const std::uint32_t> indices) {
    if (!settings_.fog_of_war) return indices;
    by_id_.assign(indices.begin(), indices.end());
    std::ranges::sort(by_id_, {}, [&](std::uint32_t index) { return state_.shells[index].id; });
    return by_id_;
  }

  BattleSettings settings_;
  std::shared_ptr<const Catalog> catalog_;
  ShellModels shell_models_;
  BattleState state_;

  // The members below are rebuilt from those above, and need not be saved.
  ShipMovement motion_;
  Substep substep_{settings_, 0};
  HitFinder finder_;
  bool steps_every_shell_ = false;
  PendingHits pending_;
  std::vector<std::uint32_t> by_id_;
  std::vector<std::uint32_t> ended_;
  std::vector<std::pair<double, std::size_t>> event_order_;
  std::vector<Event> sorted_events_;
  TickReport report_;
  TickContext context_{*catalog_, settings_, state_, report_.events};
  const Referee referee_{context_};
  FogOfWar fog_{context_, shell_models_, report_.redacted_events};
};

Battle::Battle(BattleSettings settings, std::shared_ptr<const Catalog> catalog, BattleState state)
    : impl_(std::make_unique<Impl>(std::move(settings), std::move(catalog), std::move(state))) {}

Battle::Battle(Battle&&) noexcept = default;
Battle& Battle::operator=(Battle&&) noexcept = default;
Battle::~Battle() = default;

const TickReport& Battle::step(std::span<const Command> commands) {
  impl_->step(commands);
  return impl_->report_;
}

void Battle::restore(const BattleState& state) { impl_->restore(state); }

void Battle::step_every_shell() { impl_->steps_every_shell_ = true; }

const BattleSettings& Battle::settings() const { return impl_->settings_; }
const Catalog& Battle::catalog() const { return *impl_->catalog_; }
const BattleState& Battle::state() const { return impl_->state_; }

const ShellModel* Battle::shell_model(std::uint32_t shell_type) const {
  return impl_->shell_models_.find(shell_type);
}

}  // namespace broadside
