#include "server/host/lobby/lobby.hpp"

#include <algorithm>
#include <numeric>

#include "server/host/lobby/create_match.hpp"

namespace broadside {
namespace {

constexpr int matches_per_list = 200;

// How often a match that waits for mail gets to see whether its time is up.
constexpr std::chrono::seconds knock_interval{1};

constexpr std::chrono::seconds probe_patience{5};

// An ended match is kept a while for clients that resume, so ending them fast could fill the
// memory.
constexpr std::size_t ended_matches_max = 1000;

// Sockets and other programs take cores too, so ticks can run late well short of the load limit.
constexpr double late_ticks_share_max = 0.03;

double middle(std::vector<double>& values) {
  const auto found = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, found);
  return *found;
}

Lobby::Admission enter(const std::shared_ptr<Room>& room, const Application& application) {
  auto guest = application.guest_in(room->plan(), *room->stock());
  if (const auto* const refusal = std::get_if<v1::Refusal>(&guest)) return *refusal;
  if (const auto refusal = room->door().enter(std::get<Guest>(std::move(guest)))) return *refusal;
  return room;
}

}  // namespace

Lobby::Lobby(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
             Environment environment)
    : context_{environment},
      edition_(std::make_shared<Edition>(settings, catalog, environment.workers)) {
  if (environment.journal != nullptr) recover(*environment.journal);
}

void Lobby::recover(Journal& journal) {
  const HostLimits& limits = edition_->settings.limits;
  std::vector<Rebuilt> matches = journal.recover(edition_->stock->catalog, limits.resume_s);
  journal.prepare(edition_->stock->catalog);

  const std::scoped_lock lock(mutex_);
  last_match_id_ = journal.last_match_id();
  std::map<const Catalog*, std::shared_ptr<Stock>> stocks{
      {edition_->stock->catalog.get(), edition_->stock}};
  for (Rebuilt& match : matches) {
    std::shared_ptr<Stock>& stock = stocks[match.catalog.get()];
    if (!stock) stock = std::make_shared<Stock>(match.catalog, context_.environment.workers);
    start({std::make_shared<Room>(std::move(match), stock, limits, context_)});
  }
}

std::shared_ptr<const Edition> Lobby::edition() const {
  const std::scoped_lock lock(edition_mutex_);
  return edition_;
}

void Lobby::reload(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog) {
  const Environment& environment = context_.environment;
  if (environment.journal != nullptr) environment.journal->prepare(catalog);
  auto edition = std::make_shared<const Edition>(settings, catalog, environment.workers);
  const std::scoped_lock lock(edition_mutex_);
  edition_.swap(edition);
}

Lobby::Admission Lobby::join(const Application& application) {
  if (const auto refusal = application.refusal()) return *refusal;
  const std::scoped_lock lock(mutex_);
  if (const MatchId match_id = application.match_id()) {
    const auto found = rooms_.find(match_id);
    if (found != rooms_.end()) return enter(found->second.room, application);
    const bool may_be_saved = context_.stage != Stage::serving && match_id <= last_match_id_;
    return may_be_saved ? v1::REFUSAL_DRAINING : v1::REFUSAL_NO_SUCH_MATCH;
  }
  const std::string& key = application.credentials.rights.match_key;
  if (key.empty()) return application.is_player() ? play_any(application) : attend_any(application);
  if (const auto room = room_with_key(key)) return enter(room, application);
  if (application.request.role() == v1::ROLE_SPECTATOR || context_.ended_keys.contains(key)) {
    return v1::REFUSAL_NO_SUCH_MATCH;
  }
  return begin_for(application);
}

// A full server may be asked thousands of times a second, so each full match costs one look.
Lobby::Admission Lobby::play_any(const Application& application) {
  std::vector<const Entry*> open;
  for (const auto& [match_id, entry] : rooms_) {
    const Door::Offer offer = entry.room->door().offer_to(application.credentials.identity);
    if (offer == Door::Offer::own_seat) return enter(entry.room, application);
    if (offer == Door::Offer::free_seat && entry.room->plan().is_public) {
      open.push_back(&entry);
    }
  }
  if (context_.stage != Stage::serving) return v1::REFUSAL_DRAINING;
  for (const Entry* const entry : open) {
    Admission admission = enter(entry->room, application);
    if (!std::holds_alternative<v1::Refusal>(admission)) return admission;
  }
  return begin_for(application);
}

Lobby::Admission Lobby::attend_any(const Application& application) {
  v1::Refusal refusal = v1::REFUSAL_NO_SUCH_MATCH;
  for (const auto& [match_id, entry] : rooms_) {
    Admission admission = enter(entry.room, application);
    const auto* const own_refusal = std::get_if<v1::Refusal>(&admission);
    if (own_refusal == nullptr) return admission;
    if (*own_refusal != v1::REFUSAL_NO_SUCH_MATCH) refusal = *own_refusal;
  }
  return refusal;
}

Lobby::Admission Lobby::begin_for(const Application& application) {
  const std::shared_ptr<const Edition> edition = this->edition();
  MatchPlan plan = edition->settings.match;
  plan.key = application.credentials.rights.match_key;
  plan.is_public = plan.key.empty();
  const auto guest = application.guest_in(plan, *edition->stock);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&guest)) return *refusal;
  if (const auto refusal = refusal_to_begin(application.client_id, {})) return *refusal;
  return enter(begin(std::move(plan), false, *edition, application.client_id), application);
}

v1::MatchCreated Lobby::create(ClientId creator, const Rights& rights,
                               const v1::CreateMatch& request) {
  const std::shared_ptr<const Edition> edition = this->edition();
  auto plan = plan_match(request, rights, edition->settings, *edition->stock->catalog);
  v1::MatchCreated created;
  const std::scoped_lock lock(mutex_);
  if (const auto* const fault = std::get_if<v1::Refusal>(&plan)) {
    created.set_refusal(*fault);
  } else if (const auto refusal = refusal_to_begin(creator, rights)) {
    created.set_refusal(*refusal);
  } else {
    const bool has_own_seed = request.seed() != 0;
    created.set_match_id(
        begin(std::get<MatchPlan>(std::move(plan)), has_own_seed, *edition, creator)->id());
  }
  return created;
}

v1::MatchList Lobby::list(const Rights& rights, const v1::ListMatches& request) const {
  v1::MatchList list;
  const std::scoped_lock lock(mutex_);
  for (auto next = rooms_.upper_bound(request.after_match_id()); next != rooms_.end(); ++next) {
    Room& room = *next->second.room;
    if (room.door().has_ended()) continue;
    list.set_more(list.matches_size() == matches_per_list);
    if (list.more()) break;
    v1::MatchInfo& info = *list.add_matches() = room.info();
    info.set_allows_spectators(may_spectate(rights, room.plan()));
  }
  return list;
}

void Lobby::wind_down(Stage stage) {
  const std::scoped_lock lock(mutex_);
  context_.stage = std::max(context_.stage.load(), stage);
  for (const auto& [match_id, entry] : rooms_) entry.room->door().knock();
}

HostStatus Lobby::status() {
  const std::scoped_lock lock(mutex_);
  HostStatus status{.matches_begun = matches_begun_,
                    .matches_ended = context_.matches_ended,
                    .is_ticking = do_tick_threads_answer(),
                    .is_draining = context_.stage != Stage::serving};
  for (const auto& [match_id, entry] : rooms_) {
    if (entry.room->door().has_ended()) continue;
    ++status.matches;
    status.shells += entry.room->shells();
    if (entry.room->has_stood_still()) status.is_ticking = false;
  }
  status.matches_ending = context_.matches_ending;  // After the doors, so that none is missed.
  status.load_share = load().share;
  status.is_full = is_full();
  return status;
}

// With no match running, only a task of its own can tell.
bool Lobby::do_tick_threads_answer() {
  const Instant now = context_.environment.clock.now();
  if (probed_at_) return now - *probed_at_ < probe_patience;
  probed_at_ = now;
  context_.environment.executor.run_at(now, [this] {
    const std::scoped_lock lock(mutex_);
    probed_at_.reset();
  });
  return true;
}

std::shared_ptr<Room> Lobby::room_with_key(const std::string& key) const {
  for (const auto& [match_id, entry] : rooms_) {
    if (entry.room->plan().key == key && !entry.room->door().has_ended()) return entry.room;
  }
  return nullptr;
}

std::size_t Lobby::running_count(std::optional<ClientId> creator) const {
  return std::ranges::count_if(rooms_, [&](const auto& pair) {
    const Entry& entry = pair.second;
    return (!creator || entry.creator == creator) && !entry.room->door().has_ended();
  });
}

// A match too young to have been measured counts as the middle one of the others, so that a rush of
// players cannot get in ahead of the measurements. A stepped match takes only what time is left.
Lobby::Load Lobby::load() const {
  std::vector<double> of_thread;
  std::vector<double> of_ticks_late;
  int unmeasured = 0;
  for (const auto& [match_id, entry] : rooms_) {
    if (entry.room->plan().kind == MatchKind::stepped || entry.room->door().has_ended()) continue;
    if (const auto shares = entry.room->workload().shares()) {
      of_thread.push_back(shares->of_thread);
      of_ticks_late.push_back(shares->of_ticks_late);
    } else {
      ++unmeasured;
    }
  }
  if (of_thread.empty()) return {};
  const double measured = std::accumulate(of_thread.begin(), of_thread.end(), 0.0);
  return {.share = (measured + unmeasured * middle(of_thread)) / edition()->settings.tick_threads,
          .is_straining = middle(of_ticks_late) > late_ticks_share_max};
}

// Late ticks on a server with little to do are not its own doing, and refusing would not mend them.
bool Lobby::is_full() const {
  const HostLimits limits = this->limits();
  const auto [share, is_straining] = load();
  return share > limits.load_share / (is_straining ? 2 : 1) || running_count() >= limits.matches ||
         rooms_.size() >= limits.matches + ended_matches_max;
}

std::optional<v1::Refusal> Lobby::refusal_to_begin(ClientId creator, const Rights& rights) const {
  if (context_.stage != Stage::serving) return v1::REFUSAL_DRAINING;
  if (!rights.match_key.empty() && room_with_key(rights.match_key)) return v1::REFUSAL_NOT_ALLOWED;
  if (context_.ended_keys.contains(rights.match_key)) return v1::REFUSAL_NO_SUCH_MATCH;
  if (is_full() || (!rights.direct && running_count(creator) >= limits().matches_per_client)) {
    return v1::REFUSAL_SERVER_FULL;
  }
  return std::nullopt;
}

std::shared_ptr<Room> Lobby::begin(MatchPlan plan, bool has_own_seed, const Edition& edition,
                                   ClientId creator) {
  const Environment& environment = context_.environment;
  if (!has_own_seed) plan.battle.seed += last_match_id_;
  Rebuilt match{.id = ++last_match_id_, .plan = std::move(plan)};
  if (environment.journal != nullptr) {
    match.recorder = environment.journal->begin(match.id, match.plan, edition.stock->catalog);
  }
  ++matches_begun_;
  environment.meter.count(Counter::matches_begun, 1);
  environment.log.write(LogLevel::info, {match.id, creator}, "began");
  auto room =
      std::make_shared<Room>(std::move(match), edition.stock, edition.settings.limits, context_);
  start({room, creator});
  return room;
}

void Lobby::start(const Entry& entry) {
  rooms_.emplace(entry.room->id(), entry);
  schedule(*entry.room);
}

void Lobby::schedule(Room& room) {
  context_.environment.executor.run_at(room.next_turn_due(), [this, &room] { run_turn(room); });
}

// A match has one task at a time, and only that task makes the next, or has the door or the disk
// make it. That alone gives it one owner.
void Lobby::run_turn(Room& room) {
  switch (room.take_turn()) {
    case Room::Next::turn:
      return schedule(room);
    case Room::Next::mail:
      if (room.waits_for_the_first_time()) keep_knocking(room.weak_from_this());
      return room.door().wait([this, &room] { schedule(room); });
    case Room::Next::disk:
      return room.wait_for_disk([this, &room] { run_turn(room); });
    case Room::Next::nothing:
      return drop(room.id());
  }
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
