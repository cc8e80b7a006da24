#include "server/host/room.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "ballistics/check.hpp"
#include "server/battle/saved_state.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/content.hpp"
#include "server/wire/events.hpp"

namespace broadside {
namespace {

// An overloaded server loses time in every match, several times a second.
constexpr double warning_interval_s = 10;

MatchSettings with_own_seed(MatchSettings settings, MatchId match_id) {
  settings.seed += match_id - 1;
  return settings;
}

v1::Event event_at(std::uint32_t tick, double time_s) {
  v1::Event event;
  event.set_tick(tick);
  event.set_time_s(time_s);
  return event;
}

v1::Event ship_joined(const Seat& seat, std::uint32_t tick, const Match& match) {
  const Ship& ship = match.state().ships[seat.ship_id - 1];
  v1::Event event = event_at(tick, match.settings().time_s(tick));
  v1::ShipJoined& joined = *event.mutable_ship_joined();
  joined.set_ship_id(ship.id);
  joined.set_ship_class(match.catalog().ship_classes[ship.ship_class].name);
  joined.set_team(ship.team);
  joined.set_player_name(seat.player_name);
  return event;
}

// The winner, or no_team for a draw, once a team that had ships has none afloat.
std::optional<std::uint32_t> winner_by_sinking(std::span<const Ship> ships) {
  std::array<bool, team_count + 1> came{};
  std::array<bool, team_count + 1> afloat{};
  for (const Ship& ship : ships) {
    came[ship.team] = true;
    if (!ship.sunk) afloat[ship.team] = true;
  }
  if (came == afloat) return std::nullopt;
  const auto* const survivor = std::ranges::find(afloat, true);
  return survivor != afloat.end() ? static_cast<std::uint32_t>(survivor - afloat.begin()) : no_team;
}

std::string describe(const v1::MatchEnded& ending) {
  if (ending.reason() == v1::MATCH_END_REASON_ABANDONED) return "abandoned";
  return ending.winning_team() == no_team ? "drawn"
                                          : fmt::format("won by team {}", ending.winning_team());
}

}  // namespace

Room::Room(MatchId id, const HostSettings& settings, std::shared_ptr<const Catalog> catalog,
           Environment environment)
    : id_(id),
      settings_(settings),
      environment_(environment),
      door_(settings),
      schedule_(settings, id, environment.clock.now()),
      match_(with_own_seed(settings.match, id), std::move(catalog)) {}

bool Room::tick() {
  open(door_.collect());
  step();
  if (const auto end = ending(); end && try_to_end(*end)) return false;
  if (schedule_.flushes_after(match_.state().tick - 1)) flush();
  keep_pace();
  return true;
}

void Room::open(Mail mail) {
  for (Mail::Arrival& arrival : mail.arrivals) admit(std::move(arrival));
  for (const Mail::Order& order : mail.orders) take_order(order.from, order.order);
  for (const Ticket& departure : mail.departures) broadcast_.remove(departure.client_id);
  ticks_deserted_ = broadcast_.has_players() ? 0 : ticks_deserted_ + 1;
}

void Room::admit(Mail::Arrival arrival) {
  const Ticket ticket{arrival.guest.client_id, arrival.seat_id};
  if (ticket.seat_id == no_seat) {
    broadcast_.add(ticket.client_id, std::move(arrival.guest.link), {no_team});
    greet(ticket);
    return;
  }
  const SpawnShip spawn = spawn_of(ticket.seat_id, settings_);
  seats_.push_back({ticket.seat_id, std::move(arrival.guest.name), spawn.team});
  broadcast_.add(ticket.client_id, std::move(arrival.guest.link), {spawn.team});
  commands_.emplace_back(spawn);
  requests_.push_back({ticket});
}

void Room::take_order(Ticket from, const v1::Order& order) {
  Seat& seat = seats_[from.seat_id - 1];
  const std::uint32_t order_id = order.order_id();
  if (order_id <= seat.last_order_id) return refuse(from.client_id, order_id, v1::REFUSAL_STALE_ID);
  seat.last_order_id = order_id;
  if (seat.ship_id == no_ship) return refuse(from.client_id, order_id, v1::REFUSAL_NO_SHIP);

  const auto outcome = to_command(order, match_.state().ships[seat.ship_id - 1], match_.catalog());
  if (const auto* const refusal = std::get_if<v1::Refusal>(&outcome)) {
    return refuse(from.client_id, order_id, *refusal);
  }
  commands_.push_back(std::get<Command>(outcome));
  requests_.push_back({from, order_id});
}

void Room::step() {
  const std::uint32_t tick = match_.state().tick;
  const TickReport& report = match_.step(commands_);
  for (std::size_t index = 0; index < requests_.size(); ++index) {
    settle(requests_[index], report.receipts[index], tick);
  }
  for (const Event& event : report.events) news_.push_back(to_wire(event, match_));
  commands_.clear();
  requests_.clear();
}

void Room::settle(const Request& request, const Receipt& receipt, std::uint32_t tick) {
  if (!request.order_id) {
    BROADSIDE_CHECK(!receipt.refusal);
    Seat& seat = seats_[request.from.seat_id - 1];
    seat.ship_id = receipt.id;
    news_.push_back(record_.emplace_back(ship_joined(seat, tick, match_)));
    greet(request.from);
  } else if (receipt.refusal) {
    refuse(request.from.client_id, *request.order_id, to_wire(*receipt.refusal));
  } else {
    v1::ServerMessage message;
    message.mutable_order_result()->set_order_id(*request.order_id);
    message.mutable_order_result()->set_tick(tick);
    message.mutable_order_result()->set_first_shell_id(receipt.id);
    broadcast_.reply(request.from.client_id, message);
  }
}

void Room::greet(Ticket ticket) {
  v1::ServerMessage message;
  v1::Joined& joined = *message.mutable_joined();
  joined.set_match_id(id_);
  joined.set_role(v1::ROLE_SPECTATOR);
  *joined.mutable_settings() = to_wire(match_.settings());
  if (ticket.seat_id != no_seat) {
    const Seat& seat = seats_[ticket.seat_id - 1];
    joined.set_role(v1::ROLE_PLAYER);
    joined.set_seat_id(seat.id);
    joined.set_team(seat.team);
    joined.set_ship_id(seat.ship_id);
  }
  broadcast_.reply(ticket.client_id, message);
}

void Room::refuse(ClientId client_id, std::uint32_t order_id, v1::Refusal refusal) {
  v1::ServerMessage message;
  message.mutable_order_result()->set_order_id(order_id);
  message.mutable_order_result()->set_refusal(refusal);
  broadcast_.reply(client_id, message);
}

std::optional<v1::MatchEnded> Room::ending() const {
  v1::MatchEnded ending;
  if (const auto winner = winner_by_sinking(match_.state().ships)) {
    ending.set_reason(v1::MATCH_END_REASON_SUNK);
    ending.set_winning_team(*winner);
  } else if (ticks_deserted_ > settings_.abandoned_after_s * settings_.match.tick_hz) {
    ending.set_reason(v1::MATCH_END_REASON_ABANDONED);
  } else {
    return std::nullopt;
  }
  return ending;
}

bool Room::try_to_end(const v1::MatchEnded& ending) {
  std::optional<Mail> last = door_.close();
  if (!last) return false;
  for (Mail::Arrival& spectator : last->arrivals) admit(std::move(spectator));
  for (const Mail::Order& late : last->orders) {
    refuse(late.from.client_id, late.order.order_id(), v1::REFUSAL_NO_SHIP);
  }

  const MatchState& state = match_.state();
  v1::Event event = event_at(state.tick - 1, match_.settings().time_s(state.tick));
  *event.mutable_match_ended() = ending;
  news_.push_back(record_.emplace_back(std::move(event)));
  flush();
  environment_.log.write(LogLevel::info, {id_},
                         fmt::format("ended after {} ticks, {}; state hash {:016x}", state.tick,
                                     describe(ending), hash_state(state)));
  return true;
}

void Room::flush() {
  broadcast_.flush(match_, news_, [this] { return recap(); });
  news_.clear();
}

std::vector<v1::Event> Room::recap() const {
  std::vector<v1::Event> events = record_;
  for (const Shell& shell : match_.state().shells) events.push_back(launch_to_wire(shell, match_));
  std::ranges::stable_sort(events, {}, [](const v1::Event& event) {
    return std::pair(event.time_s(), event.shell_fired().shell_id());
  });
  return events;
}

void Room::keep_pace() {
  const Instant now = environment_.clock.now();
  const double lost_s = schedule_.give_up_lost_time(match_.state().tick, now);
  if (lost_s == 0 || now < next_warning_) return;
  next_warning_ = now + from_seconds(warning_interval_s);
  environment_.log.write(
      LogLevel::warning, {id_},
      fmt::format("fell {:.1f} s behind, and gave that time up; the machine is overloaded",
                  lost_s));
}

}  // namespace broadside
