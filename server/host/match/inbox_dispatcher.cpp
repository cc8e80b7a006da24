#include "server/host/match/inbox_dispatcher.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text.hpp"
#include "proto/framing.hpp"
#include "server/host/match/orders.hpp"
#include "server/host/match/seats.hpp"
#include "server/host/replication/resume_epochs.hpp"
#include "server/host/session/refusals.hpp"

namespace broadside {
namespace {

// The order ids of a director who has not been seen since so many others came are forgotten.
constexpr std::size_t director_posts_max = 1024;

std::string place_of(const Member& member) {
  if (member.role == v1::ROLE_PLAYER) return fmt::format("in seat {}", member.seat_id);
  return member.role == v1::ROLE_DIRECTOR ? "as a director" : "as a spectator";
}

}  // namespace

std::uint32_t Reception::open(const Letter& letter) const {
  if (const auto* const guest = std::get_if<Guest>(&letter.content)) {
    admit(*guest);
    return 0;
  }
  Member* const member = broadcast.find(letter.client_id);
  if (member == nullptr) return 0;  // A newer connection has its place.
  if (const auto* const order = std::get_if<v1::Order>(&letter.content)) {
    return take(*member, letter.client_id, *order);
  }
  if (const auto* const note = std::get_if<v1::Note>(&letter.content)) {
    if (!broadcast.pass_on(*member, *note)) {
      broadcast.reply(letter.client_id, note_refused(v1::REFUSAL_NO_RECIPIENT));
    }
  } else {
    broadcast.remove(letter.client_id);
  }
  return 0;
}

void Reception::open_late(const Letter& letter) const {
  const auto send = [&](const v1::ServerMessage& message) {
    letter.link->send(to_frame(message), {});
  };
  if (const auto* const order = std::get_if<v1::Order>(&letter.content)) {
    send(order_refused(order->order_id(), refusal_without_match(*order)));
  } else if (std::holds_alternative<v1::Note>(letter.content)) {
    send(note_refused(v1::REFUSAL_NO_SUCH_MATCH));
  } else if (const auto* const guest = std::get_if<Guest>(&letter.content)) {
    const bool has_place = guest->role != v1::ROLE_PLAYER ||
                           std::ranges::count(state.seats, guest->identity, &Seat::owner) > 0;
    if (guest->resume && has_place) return admit(*guest);
    send(join_refused(v1::REFUSAL_NO_SUCH_MATCH));
  }
}

std::uint32_t Reception::last_order_id(const Member& member) const {
  if (member.seat_id != no_seat) return state.seats[member.seat_id - 1].last_order_id;
  const auto post = std::ranges::find(state.directors, member.identity, &DirectorPost::director);
  return member.role == v1::ROLE_DIRECTOR && post != state.directors.end() ? post->last_order_id
                                                                           : 0;
}

void Reception::admit(const Guest& guest) const {
  Member member{.link = guest.link,
                .identity = guest.identity,
                .role = guest.role,
                .needs_content = guest.needs_content,
                .is_resuming = guest.resume.has_value()};
  if (guest.role == v1::ROLE_PLAYER) {
    const Seat& seat =
        seat_player({guest.identity, guest.name, guest.player_id, guest.team, guest.ship_class},
                    plan, match.state(), state.seats, agenda);
    member.seat_id = seat.id;
    member.audience = {seat.team};
  }
  if (guest.resume) {
    environment.meter.count(Counter::resumes, 1);
    if (can_continue(*guest.resume, member.audience, state)) {
      member.first_missed = guest.resume->next_event_number();
    }
  }
  environment.log.write(LogLevel::info, {match_id, guest.client_id},
                        fmt::format("{} {} {}", in_quotes(guest.name),
                                    guest.resume ? "resumed" : "joined", place_of(member)));
  broadcast.add(guest.client_id, std::move(member));
}

std::uint32_t Reception::take(Member& member, ClientId client_id, const v1::Order& order) const {
  Seat* const seat = member.seat_id != no_seat ? &state.seats[member.seat_id - 1] : nullptr;
  std::uint32_t& last_id =
      seat != nullptr ? seat->last_order_id : post_of(member.identity).last_order_id;
  if (order.order_id() <= last_id) {
    broadcast.reply(client_id, order_refused(order.order_id(), v1::REFUSAL_STALE_ID));
    return 0;
  }
  last_id = order.order_id();

  if (seat != nullptr) {
    agenda.promise({client_id, last_id, false, {take_order(order, *seat, match, agenda)}});
    return 0;
  }
  agenda.promise(
      {client_id, last_id, true, take_batch(order.direct(), plan, match, agenda, state.ending)});
  return std::max(order.direct().step_ticks(), 1U);
}

DirectorPost& Reception::post_of(Identity director) const {
  std::vector<DirectorPost>& posts = state.directors;
  const auto found = std::ranges::find(posts, director, &DirectorPost::director);
  if (found != posts.end()) return *found;
  if (posts.size() >= director_posts_max) posts.erase(posts.begin());
  return posts.emplace_back(DirectorPost{director});
}

}  // namespace broadside
