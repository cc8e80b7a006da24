#include "server/host/lobby.hpp"

#include <algorithm>

#include "server/host/plan.hpp"
#include "server/wire/client_input.hpp"
#include "server/wire/content.hpp"

namespace broadside {
namespace {

constexpr int matches_per_list = 200;

// How often a stepped match that has no mail gets to see whether it has been abandoned.
constexpr std::chrono::seconds knock_interval{1};

bool may_be(v1::Role role, Rights rights) {
  if (role == v1::ROLE_DIRECTOR) return rights.direct;
  return role == v1::ROLE_PLAYER ? rights.play : rights.spectate;
}

}  // namespace

Lobby::Lobby(HostSettings settings, std::shared_ptr<const Catalog> catalog, Environment environment)
    : settings_(std::move(settings)),
      context_{settings_.limits, catalog, to_wire(*catalog), environment} {}

Lobby::Admission Lobby::join(Guest guest, Rights rights, const v1::Join& request) {
  guest.role = request.role();
  if (!may_be(guest.role, rights)) return v1::REFUSAL_NOT_ALLOWED;
  if (guest.role == v1::ROLE_PLAYER) {
    if (request.team() > team_count) return v1::REFUSAL_OUT_OF_BOUNDS;
    guest.team = request.team();
    if (!request.ship_class().empty()) {
      const std::vector<ShipClass>& classes = context_.catalog->ship_classes;
      guest.ship_class = index_named(classes, request.ship_class());
      if (!guest.ship_class || classes[*guest.ship_class].batteries.empty()) {
        return v1::REFUSAL_UNKNOWN_SHIP_CLASS;
      }
    }
  }
  const std::scoped_lock lock(mutex_);
  if (request.match_id() == 0) return join_any(guest);
  const auto found = rooms_.find(request.match_id());
  return found != rooms_.end() ? enter(found->second.room, guest) : v1::REFUSAL_NO_SUCH_MATCH;
}

v1::MatchCreated Lobby::create(ClientId creator, Rights rights, const v1::CreateMatch& request) {
  v1::MatchCreated created;
  auto plan = plan_match(request, rights, settings_, *context_.catalog);
  const std::scoped_lock lock(mutex_);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&plan)) {
    created.set_refusal(*refusal);
  } else if (running_count() >= settings_.limits.matches ||
             (!rights.direct && running_count(creator) >= settings_.limits.matches_per_client)) {
    created.set_refusal(v1::REFUSAL_SERVER_FULL);
  } else {
    const auto room = make_room(std::get<MatchPlan>(std::move(plan)), request.seed() != 0);
    begin({room, creator});
    created.set_match_id(room->id());
  }
  return created;
}

v1::MatchList Lobby::list(const v1::ListMatches& request) const {
  v1::MatchList list;
  const std::scoped_lock lock(mutex_);
  for (auto next = rooms_.upper_bound(request.after_match_id()); next != rooms_.end(); ++next) {
    Room& room = *next->second.room;
    if (room.door().is_closed()) continue;
    list.set_more(list.matches_size() == matches_per_list);
    if (list.more()) break;
    *list.add_matches() = room.info();
  }
  return list;
}

std::size_t Lobby::match_count() const {
  const std::scoped_lock lock(mutex_);
  return rooms_.size();
}

Lobby::Admission Lobby::join_any(const Guest& guest) {
  const bool is_player = guest.role == v1::ROLE_PLAYER;
  v1::Refusal refusal = v1::REFUSAL_NO_SUCH_MATCH;
  for (const auto& [match_id, entry] : rooms_) {
    // A player who has left a match, and asks for any, wants another.
    if (is_player && entry.room->door().has_seated(guest.client_id)) continue;
    Admission admission = enter(entry.room, guest);
    const auto* const own_refusal = std::get_if<v1::Refusal>(&admission);
    if (own_refusal == nullptr) return admission;
    if (*own_refusal != v1::REFUSAL_NO_SUCH_MATCH) refusal = *own_refusal;
  }
  if (!is_player) return refusal;
  if (!can_fight(guest, settings_.match)) return v1::REFUSAL_UNKNOWN_RULES;
  if (running_count() >= settings_.limits.matches ||
      running_count(guest.client_id) >= settings_.limits.matches_per_client) {
    return v1::REFUSAL_SERVER_FULL;
  }
  const auto room = make_room(settings_.match, false);
  Admission admission = enter(room, guest);
  begin({room, guest.client_id});
  return admission;
}

Lobby::Admission Lobby::enter(const std::shared_ptr<Room>& room, const Guest& guest) const {
  if (!can_fight(guest, room->plan())) return v1::REFUSAL_UNKNOWN_RULES;
  if (const auto refusal = room->door().enter(guest)) return *refusal;
  return room;
}

bool Lobby::can_fight(const Guest& guest, const MatchPlan& plan) const {
  const Catalog& catalog = *context_.catalog;
  return !guest.ship_class || unusable_shell(catalog.ship_classes[*guest.ship_class],
                                             plan.battle.rules, catalog) == nullptr;
}

// A match whose players have heard of its end no longer counts, though it may be here still.
std::size_t Lobby::running_count(std::optional<ClientId> creator) const {
  return std::ranges::count_if(rooms_, [&](const auto& pair) {
    const Entry& entry = pair.second;
    return (!creator || entry.creator == creator) && !entry.room->door().is_closed();
  });
}

std::shared_ptr<Room> Lobby::make_room(MatchPlan plan, bool has_own_seed) {
  if (!has_own_seed) plan.battle.seed += matches_begun_;
  return std::make_shared<Room>(++matches_begun_, std::move(plan), context_);
}

void Lobby::begin(const Entry& entry) {
  Room& room = *entry.room;
  rooms_.emplace(room.id(), entry);
  context_.environment.log.write(LogLevel::info, {room.id(), entry.creator}, "began");
  if (room.plan().kind == MatchKind::stepped) keep_knocking(entry.room);
  schedule(room);
}

// A match has one task at a time, and only that task makes the next, or has the door make it. That
// alone gives it one owner.
void Lobby::schedule(Room& room) {
  context_.environment.executor.run_at(room.next_turn_due(), [this, &room] {
    switch (room.take_turn()) {
      case Room::Next::turn:
        return schedule(room);
      case Room::Next::mail:
        return room.door().wait([this, &room] { schedule(room); });
      case Room::Next::nothing:
        return drop(room.id());
    }
  });
}

void Lobby::keep_knocking(const std::weak_ptr<Room>& room) {
  const Environment& environment = context_.environment;
  environment.executor.run_at(environment.clock.now() + knock_interval, [this, room] {
    if (const auto running = room.lock()) {
      running->door().knock();
      keep_knocking(room);
    }
  });
}

void Lobby::drop(MatchId match_id) {
  std::unique_lock lock(mutex_);
  const auto ended = rooms_.extract(match_id);
  lock.unlock();  // Joins need not wait while the match is freed.
}

}  // namespace broadside
