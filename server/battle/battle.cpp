#include "server/battle/battle.hpp"

#include <algorithm>

#include "server/battle/commands/command_executor.hpp"
#include "server/battle/damage/damage_control.hpp"
#include "server/battle/shells/hit_finder.hpp"
#include "server/battle/shells/impacts_and_fuze.hpp"
#include "server/battle/vision/fog_of_war.hpp"

namespace broadside {

class Match::Workings {
 public:
  Workings(MatchSettings settings, std::shared_ptr<const Catalog> catalog, MatchState state)
      : settings_(std::move(settings)),
        catalog_(std::move(catalog)),
        armory_(catalog_->shell_types, settings_.rules),
        state_(std::move(state)) {
    if (const Map* const map = books_.map()) finder_.watch_land(map->islands);
  }

  void step(std::span<const Command> commands) {
    report_.receipts.clear();
    report_.events.clear();
    report_.redacted_events.clear();
    obey(commands);
    spread_fire_and_water();
    fly_shells(motion_.move(books_));
    deal_damage(blows_, mishaps_, books_);
    std::stable_sort(report_.events.begin(), report_.events.end(),
                     [](const Event& a, const Event& b) { return a.time_s < b.time_s; });
    if (settings_.fog_of_war) fog_.update(std::ranges::any_of(commands, is_startling));
    ++state_.tick;
  }

 private:
  friend Match;

  // Whether lookouts should not wait for their next round.
  static bool is_startling(const Command& command) {
    return std::holds_alternative<SpawnShip>(command) || std::holds_alternative<TuneShip>(command);
  }

  void obey(std::span<const Command> commands) {
    const CommandDesk desk{books_, armory_, motion_};
    for (const Command& command : commands) report_.receipts.push_back(std::visit(desk, command));
  }

  void spread_fire_and_water() {
    for (Ship& ship : state_.ships) tend(ship, books_);
  }

  void fly_shells(std::span<const Body> bodies) {
    Slice slice(settings_, state_.tick);
    finder_.watch(bodies, slice);
    const Scene scene{settings_,      state_.tick, slice,    bodies,
                      report_.events, blows_,      mishaps_, books_.map()};
    for (; slice.start_s() < books_.tick_end_s(); slice.next()) {
      ended_.clear();
      for (const std::uint32_t index : in_order(finder_.advance(state_.shells, armory_, slice))) {
        Shell& shell = state_.shells[index];
        if (settings_.fog_of_war) fog_.note(shell);
        const Fate fate = pass_through_slice(shell, armory_[shell.shell_type], scene);
        if (fate == Fate::ended) ended_.push_back(index);
      }
      if (settings_.fog_of_war) std::ranges::sort(ended_);
      finder_.remove(state_.shells, ended_);
    }
  }

  // A shell's index depends on when others ended. Under fog, that must not decide the order of
  // events at the same moment, so shells go by their ids.
  std::span<const std::uint32_t> in_order(std::span<const std::uint32_t> indices) {
    if (!settings_.fog_of_war) return indices;
    by_id_.assign(indices.begin(), indices.end());
    std::ranges::sort(by_id_, {}, [&](std::uint32_t index) { return state_.shells[index].id; });
    return by_id_;
  }

  MatchSettings settings_;
  std::shared_ptr<const Catalog> catalog_;
  Armory armory_;
  MatchState state_;

  // The rest is made anew from the above, and need not be saved.
  FleetMotion motion_;
  HitFinder finder_;
  std::vector<Blow> blows_;
  std::vector<Mishap> mishaps_;
  std::vector<std::uint32_t> by_id_;
  std::vector<std::uint32_t> ended_;
  TickReport report_;
  Books books_{*catalog_, settings_, state_, report_.events};
  FogOfWar fog_{books_, armory_, report_.redacted_events};
};

Match::Match(MatchSettings settings, std::shared_ptr<const Catalog> catalog, MatchState state)
    : workings_(
          std::make_unique<Workings>(std::move(settings), std::move(catalog), std::move(state))) {}

Match::Match(Match&&) noexcept = default;
Match& Match::operator=(Match&&) noexcept = default;
Match::~Match() = default;

const TickReport& Match::step(std::span<const Command> commands) {
  workings_->step(commands);
  return workings_->report_;
}

const MatchSettings& Match::settings() const { return workings_->settings_; }
const Catalog& Match::catalog() const { return *workings_->catalog_; }
const MatchState& Match::state() const { return workings_->state_; }

const ShellModel* Match::shell_model(std::uint32_t shell_type) const {
  return workings_->armory_.find(shell_type);
}

}  // namespace broadside
