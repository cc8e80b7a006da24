#include "tests/server/journal/scripted_match.hpp"

#include <chrono>

#include "ballistics/random.hpp"
#include "server/battle/vision/event_cursor.hpp"
#include "server/journal/format/wire_messages.hpp"

namespace broadside::test {
namespace {

void timed(double& total_ns, const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  total_ns += 1e9 * to_seconds(std::chrono::steady_clock::now() - start);
}

}  // namespace

ScriptedMatch::ScriptedMatch(const MatchPlan& plan, const std::shared_ptr<const Catalog>& catalog,
                             std::unique_ptr<Recorder> given_recorder)
    : battle(plan.battle_settings(), catalog),
      match_state{.epochs = {{77}}},
      recorder(std::move(given_recorder)),
      plan_(plan) {}

ScriptedMatch::ScriptedMatch(RecoveredMatch rebuilt)
    : battle(rebuilt.plan.battle_settings(), rebuilt.catalog, rebuilt.battle),
      match_state(rebuilt.match_state),
      recorder(std::move(rebuilt.recorder)),
      plan_(rebuilt.plan) {}

void ScriptedMatch::add_to_roster(std::vector<Command>& commands) {
  for (std::uint32_t i = 0; i < plan_.seats; ++i) {
    const Team team = 1 + i % 2;
    const std::uint32_t pair = i / 2;
    const std::uint32_t ship_class = plan_.ships[pair % plan_.ships.size()];
    commands.emplace_back(SpawnShip{ship_class, team, {{4000.0 * (i % 2), 0, 700.0 * pair}}, 1});
    match_state.seats.push_back({i + 1, team, ship_class, i + 1, {i, ~std::uint64_t{i}}});
  }
}

void ScriptedMatch::give_orders(std::vector<Command>& commands) {
  const BattleState& state = battle.state();
  Random random(plan_.battle.seed + state.tick, Purpose::bot, {});
  for (Seat& seat : match_state.seats) {
    const std::uint32_t beat = state.tick + seat.id;
    if (beat % 15 != 0) continue;
    const Ship& ship = state.ships[seat.ship_id - 1];
    const Vec3 target_m = state.ships[(seat.ship_id - 1) ^ 1].pose.position_m;
    const Battery& battery = battle.catalog().ship_classes[ship.ship_class].batteries.front();
    if (beat % 30 == 0) {
      commands.emplace_back(FireSalvo{ship.id, 0, battery.shell_types.front(), target_m});
      commands.emplace_back(Steer{ship.id, 0.5, random.uniform(0, 1)});
    } else {
      commands.emplace_back(AimBattery{ship.id, 0, target_m});
    }
    ++seat.last_order_id;
  }
}

void ScriptedMatch::tick(std::vector<Command> commands) {
  battle.state().tick == 0 ? add_to_roster(commands) : give_orders(commands);
  for (EventCursor cursor(battle.step(commands)); !cursor.is_at_end();) {
    const auto [event, is_redacted] = cursor.next();
    events_.push_back({std::make_shared<const std::string>(encode_event(event, battle)),
                       event.known_to, is_redacted});
  }
  while (match_state.roster.size() < battle.state().ships.size()) {
    const auto id = static_cast<SeatId>(match_state.roster.size() + 1);
    match_state.roster.push_back(
        {.player_name = "Zoë \"" + std::to_string(id) + '"', .seat_id = id});
  }
  timed(recording_ns, [&] { recorder->record_tick(commands, battle); });
}

void ScriptedMatch::flush(Recorder::Done done) {
  match_state.next_event_numbers[0] += events_.size();
  timed(recording_ns, [&] { recorder->flush(events_, match_state, battle, std::move(done)); });
  for (const EncodedEvent& encoded : events_) emitted.push_back(*encoded.bytes);
  events_.clear();
}

void ScriptedMatch::play(std::uint32_t ticks) {
  for (std::uint32_t i = 0; i < ticks; ++i) {
    tick();
    if (battle.state().tick % 3 == 0) flush();
  }
}

void ScriptedMatch::end(Recorder::Done done) {
  match_state.ending = {Ending::Reason::time, 2};
  flush(std::move(done));
}

}  // namespace broadside::test
