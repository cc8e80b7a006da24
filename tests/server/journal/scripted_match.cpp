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

Skirmish::Skirmish(const MatchPlan& plan, const std::shared_ptr<const Catalog>& catalog,
                   std::unique_ptr<Recorder> given_recorder)
    : match(plan.battle, catalog),
      room{.epochs = {{77}}},
      recorder(std::move(given_recorder)),
      plan_(plan) {}

Skirmish::Skirmish(Rebuilt rebuilt)
    : match(rebuilt.plan.battle, rebuilt.catalog, rebuilt.battle),
      room(rebuilt.room),
      recorder(std::move(rebuilt.recorder)),
      plan_(rebuilt.plan) {}

void Skirmish::enlist(std::vector<Command>& commands) {
  for (std::uint32_t i = 0; i < plan_.seats; ++i) {
    const Team team = 1 + i % 2;
    const std::uint32_t pair = i / 2;
    const std::uint32_t ship_class = plan_.ships[pair % plan_.ships.size()];
    commands.emplace_back(SpawnShip{ship_class, team, {{4000.0 * (i % 2), 0, 700.0 * pair}}, 1});
    room.seats.push_back({i + 1, team, ship_class, i + 1, {i, ~std::uint64_t{i}}});
  }
}

void Skirmish::give_orders(std::vector<Command>& commands) {
  const MatchState& state = match.state();
  Random random(plan_.battle.seed + state.tick, Purpose::captain, {});
  for (Seat& seat : room.seats) {
    const std::uint32_t beat = state.tick + seat.id;
    if (beat % 15 != 0) continue;
    const Ship& ship = state.ships[seat.ship_id - 1];
    const Vec3 target_m = state.ships[(seat.ship_id - 1) ^ 1].pose.position_m;
    const Battery& battery = match.catalog().ship_classes[ship.ship_class].batteries.front();
    if (beat % 30 == 0) {
      commands.emplace_back(FireSalvo{ship.id, 0, battery.shell_types.front(), target_m});
      commands.emplace_back(Steer{ship.id, 0.5, random.uniform(0, 1)});
    } else {
      commands.emplace_back(AimBattery{ship.id, 0, target_m});
    }
    ++seat.last_order_id;
  }
}

void Skirmish::tick(std::vector<Command> commands) {
  match.state().tick == 0 ? enlist(commands) : give_orders(commands);
  for (EventCursor cursor(match.step(commands)); !cursor.is_at_end();) {
    const auto [event, is_redacted] = cursor.next();
    news_.push_back({std::make_shared<const std::string>(encode_event(event, match)),
                     event.known_to, is_redacted});
  }
  while (room.roster.size() < match.state().ships.size()) {
    const auto id = static_cast<SeatId>(room.roster.size() + 1);
    room.roster.push_back({.player_name = "Zoë \"" + std::to_string(id) + '"', .seat_id = id});
  }
  timed(recording_ns, [&] { recorder->note_tick(commands, match); });
}

void Skirmish::flush(Recorder::Done done) {
  room.next_event_numbers[0] += news_.size();
  timed(recording_ns, [&] { recorder->flush(news_, room, match, std::move(done)); });
  for (const Notice& notice : news_) told.push_back(*notice.bytes);
  news_.clear();
}

void Skirmish::play(std::uint32_t ticks) {
  for (std::uint32_t i = 0; i < ticks; ++i) {
    tick();
    if (match.state().tick % 3 == 0) flush();
  }
}

void Skirmish::end(Recorder::Done done) {
  room.ending = {Ending::Reason::time, 2};
  flush(std::move(done));
}

}  // namespace broadside::test
