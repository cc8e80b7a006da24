#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "proto/messages.hpp"
#include "server/host/environment.hpp"
#include "server/host/seat.hpp"
#include "server/host/transport.hpp"

namespace broadside {

struct Guest {
  ClientId client_id = 0;
  std::string name;
  std::shared_ptr<Link> link;
};

// A guest's right to be in one match.
struct Ticket {
  ClientId client_id = 0;
  SeatId seat_id = no_seat;  // A spectator has none.
};

// All that came for a match since its last tick.
struct Mail {
  struct Arrival {
    Guest guest;
    SeatId seat_id;
  };
  struct Order {
    Ticket from;
    v1::Order order;
  };

  std::vector<Arrival> arrivals;
  std::vector<Order> orders;
  std::vector<Ticket> departures;
};

// Where clients' threads meet a match's. All that waits here is bounded, and the lock is never held
// for more than a push or a swap, so no client can hold up a tick.
class Door {
 public:
  explicit Door(const HostSettings& settings);

  // For clients. Each has no ticket, or a refusal, if there is no room or the door has closed.
  std::optional<Ticket> enter(const Guest& guest, v1::Role role);
  std::optional<v1::Refusal> submit(Ticket from, v1::Order order);
  void leave(Ticket ticket);
  bool is_closed() const;

  // For the match.
  Mail collect();

  // Closes for good and gives up the last mail, unless a player has been promised a seat and has
  // not had it yet.
  std::optional<Mail> close();

 private:
  const std::uint32_t seats_max_;
  const HostLimits limits_;

  mutable std::mutex mutex_;
  bool closed_ = false;
  std::uint32_t spectators_ = 0;
  std::vector<std::uint32_t> orders_waiting_;  // One count for each seat given out.
  Mail mail_;
};

}  // namespace broadside
