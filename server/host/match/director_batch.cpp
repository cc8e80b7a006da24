#include "server/host/match/director_batch.hpp"

#include <algorithm>
#include <utility>

#include "server/wire/directives.hpp"
#include "server/wire/vectors.hpp"

namespace broadside {
namespace {

using Item = CommandBuffer::Item;

Teams teams_of(v1::ValueAudience audience) {
  if (audience == v1::VALUE_AUDIENCE_TEAM_1) return Teams::only(1);
  if (audience == v1::VALUE_AUDIENCE_TEAM_2) return Teams::only(2);
  return audience == v1::VALUE_AUDIENCE_EVERYONE ? Teams::all() : Teams{};
}

}  // namespace

std::vector<Item> DirectorBatch::take(const v1::Direct& batch) const {
  std::vector<Item> items;
  items.reserve(batch.directives_size());
  for (const v1::Directive& directive : batch.directives()) items.push_back(take(directive));
  return items;
}

Item DirectorBatch::take(const v1::Directive& directive) const {
  if (directive.has_spawn_bot()) return take(directive.spawn_bot());
  if (directive.has_send_bot()) return take(directive.send_bot());
  if (directive.has_respawn_seat()) return take(directive.respawn_seat());
  if (directive.has_refill_seat()) return take(directive.refill_seat());
  if (directive.has_set_value()) return take(directive.set_value());

  DirectorAction action = to_director_action(directive, battle);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&action)) return {*refusal};
  if (const auto* const end = std::get_if<EndMatch>(&action)) {
    if (state.ending) return {v1::REFUSAL_NO_SUCH_MATCH};
    state.ending = Ending{Ending::Reason::director, end->winner};
    return {};
  }
  auto& command = std::get<Command>(action);
  if (const auto* const spawn = std::get_if<SpawnShip>(&command)) {
    return add_spawn(*spawn, {.player_name = directive.spawn_ship().name()});
  }
  return command_buffer.add(std::move(command));
}

// Completes a spawn with the request's class and pose, where it has them.
template <class Request>
Item DirectorBatch::add_spawn_with_helm(const Request& request, SpawnShip spawn,
                                        RosterLine line) const {
  if (!request.ship_class().empty()) {
    const auto ship_class =
        playable_class(request.ship_class(), plan.battle.rules, battle.catalog());
    if (const auto* const refusal = std::get_if<v1::Refusal>(&ship_class)) return {*refusal};
    spawn.ship_class = std::get<std::uint32_t>(ship_class);
  }
  const v1::Vec3& place_m = request.pose().position_m();
  spawn.pose = {{place_m.x(), 0, place_m.z()}, radians(request.pose().yaw_deg())};
  spawn.at_team_spawn = !request.has_pose();
  spawn.throttle = 1;
  if (field_out_of_bounds(spawn) != nullptr) return {v1::REFUSAL_OUT_OF_BOUNDS};
  return add_spawn(spawn, std::move(line));
}

Item DirectorBatch::take(const v1::SpawnBot& spawn) const {
  if (spawn.team() == no_team || spawn.name().size() > name_bytes_max)
    return {v1::REFUSAL_OUT_OF_BOUNDS};
  if (spawn.ship_class().empty()) return {v1::REFUSAL_UNKNOWN_SHIP_CLASS};
  return add_spawn_with_helm(spawn, {.team = spawn.team()},
                             {.player_name = spawn.name(), .is_bot = true});
}

Item DirectorBatch::take(const v1::SendBot& send) const {
  if (const auto refusal = check_afloat(send.ship_id())) return {*refusal};
  RosterLine& line = state.roster[send.ship_id() - 1];
  if (!line.is_bot && !(plan.bots && line.seat_id != no_seat)) return {v1::REFUSAL_NOT_A_BOT};
  DirectorGoal goal{.target_id = send.target_id(), .is_idle = send.is_idle()};
  if (send.has_place_m()) goal.place_m = {send.place_m().x(), 0, send.place_m().z()};
  if (!is_in_world(from_wire(send.place_m()))) return {v1::REFUSAL_OUT_OF_BOUNDS};
  if (goal.target_id != no_ship) {
    if (const auto refusal = check_afloat(goal.target_id)) return {*refusal};
  }
  line.goal = goal;
  return {};
}

Item DirectorBatch::take(const v1::RespawnSeat& respawn) const {
  if (!is_seat(respawn.seat_id())) return {v1::REFUSAL_NO_SUCH_SEAT};
  if (command_buffer.has_spawn_for(respawn.seat_id())) return {v1::REFUSAL_SEAT_IN_USE};
  const Seat& seat = seats.at(respawn.seat_id());
  const RosterLine& old = state.roster[seat.ship_id - 1];
  return add_spawn_with_helm(respawn,
                             {.ship_class = seat.ship_class,
                              .team = seat.team,
                              .replaces_id = seat.ship_id,
                              .keeps_score = true},
                             {.player_name = old.player_name,
                              .seat_id = seat.id,
                              .is_bot = old.is_bot,
                              .player_id = old.player_id});
}

Item DirectorBatch::take(const v1::RefillSeat& refill) const {
  if (!is_seat(refill.seat_id())) return {v1::REFUSAL_NO_SUCH_SEAT};
  if (broadcast.connected_seats(state.seats.size())[refill.seat_id() - 1])
    return {v1::REFUSAL_SEAT_IN_USE};
  return {seats.reopen(refill.seat_id(), battle.state(), command_buffer)
              .value_or(v1::REFUSAL_UNSPECIFIED)};
}

Item DirectorBatch::take(const v1::SetValue& set) const {
  if (set.key().empty() || set.key().size() > name_bytes_max ||
      set.value().size() > value_bytes_max)
    return {v1::REFUSAL_OUT_OF_BOUNDS};
  const DirectorValue value{set.key(), set.value(), teams_of(set.audience())};
  std::vector<DirectorValue>& values = state.values;
  auto stored = std::ranges::find(values, value.key, &DirectorValue::key);
  if (stored == values.end()) {
    if (value.value.empty()) return {};
    if (values.size() == values_max) return {v1::REFUSAL_TOO_MANY_VALUES};
    stored = values.emplace(values.end());
  }
  if (*stored == value) return {};
  event_buffer.add_value(value, stored->audience, battle);
  *stored = value;
  if (value.value.empty()) values.erase(stored);
  return {};
}

Item DirectorBatch::add_spawn(const SpawnShip& spawn, RosterLine line) const {
  if (!seats.has_room_for_ship(battle.state(), command_buffer)) return {v1::REFUSAL_TOO_MANY_SHIPS};
  return command_buffer.add_spawn(spawn, std::move(line));
}

std::optional<v1::Refusal> DirectorBatch::check_afloat(ShipId ship_id) const {
  const std::vector<Ship>& ships = battle.state().ships;
  if (ship_id == no_ship || ship_id > ships.size() || ships[ship_id - 1].removed)
    return v1::REFUSAL_NO_SHIP;
  if (ships[ship_id - 1].sunk) return v1::REFUSAL_SUNK;
  return std::nullopt;
}

}  // namespace broadside
