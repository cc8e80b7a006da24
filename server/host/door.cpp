#include "server/host/door.hpp"

#include <algorithm>
#include <utility>

namespace broadside {

Door::Door(const HostSettings& settings) : seats_max_(settings.seats), limits_(settings.limits) {}

std::optional<Ticket> Door::enter(const Guest& guest, v1::Role role) {
  const std::scoped_lock lock(mutex_);
  if (closed_) return std::nullopt;
  SeatId seat_id = no_seat;
  if (role == v1::ROLE_PLAYER) {
    if (orders_waiting_.size() == seats_max_) return std::nullopt;
    orders_waiting_.push_back(0);
    seat_id = static_cast<SeatId>(orders_waiting_.size());
  } else {
    if (spectators_ == limits_.spectators_per_match) return std::nullopt;
    ++spectators_;
  }
  mail_.arrivals.push_back({guest, seat_id});
  return Ticket{guest.client_id, seat_id};
}

std::optional<v1::Refusal> Door::submit(Ticket from, v1::Order order) {
  const std::scoped_lock lock(mutex_);
  if (closed_ || from.seat_id == no_seat) return v1::REFUSAL_NO_SHIP;
  std::uint32_t& waiting = orders_waiting_[from.seat_id - 1];
  if (waiting == limits_.orders_per_tick) return v1::REFUSAL_TOO_MANY_ORDERS;
  ++waiting;
  mail_.orders.push_back({from, std::move(order)});
  return std::nullopt;
}

void Door::leave(Ticket ticket) {
  const std::scoped_lock lock(mutex_);
  mail_.departures.push_back(ticket);
}

bool Door::is_closed() const {
  const std::scoped_lock lock(mutex_);
  return closed_;
}

Mail Door::collect() {
  const std::scoped_lock lock(mutex_);
  std::ranges::fill(orders_waiting_, 0);
  // Only now is a spectator's place free, or coming and going could fill the mail without end.
  spectators_ -=
      static_cast<std::uint32_t>(std::ranges::count(mail_.departures, no_seat, &Ticket::seat_id));
  return std::exchange(mail_, {});
}

std::optional<Mail> Door::close() {
  const std::scoped_lock lock(mutex_);
  const auto is_player = [](const Mail::Arrival& arrival) { return arrival.seat_id != no_seat; };
  if (std::ranges::any_of(mail_.arrivals, is_player)) return std::nullopt;
  closed_ = true;
  return std::exchange(mail_, {});
}

}  // namespace broadside
