#include "server/host/lobby/lobby.hpp"

#include <algorithm>
#include <utility>

#include "server/host/lobby/create_match.hpp"

namespace broadside {
namespace {

constexpr int matches_per_list = 200;

// How often an idle match is woken to check its timeouts.
constexpr std::chrono::seconds notify_interval{1};

constexpr std::chrono::seconds probe_timeout{5};

// Ended matches are kept for clients that resume. Without this limit, ending matches rapidly could
// exhaust memory.
constexpr std::size_t ended_matches_max = 1000;

Lobby::Admission enter(const std::shared_ptr<Match>& match, const JoinRequest& join_request) {
  auto pending_join = join_request.pending_join_for(match->plan(), *match->content_set());
  if (const auto* const refusal = std::get_if<v1::Refusal>(&pending_join)) return *refusal;
  if (const auto refusal = match->inbox().enter(std::get<PendingJoin>(std::move(pending_join))))
    return *refusal;
  return match;
}

}  // namespace

Lobby::Lobby(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
             Environment environment)
    : context_{environment},
      config_(std::make_shared<ConfigSnapshot>(settings, std::make_shared<ContentSet>(catalog))) {
  message_limits_.set(settings.limits);
  if (environment.journal != nullptr) recover(*environment.journal);
}

void Lobby::recover(Journal& journal) {
  const HostLimits& limits = config_->settings.limits;
  std::vector<RecoveredMatch> recovered_matches =
      journal.recover(config_->content_set->catalog, limits.resume_s);
  journal.prepare(config_->content_set->catalog);

  const std::scoped_lock lock(mutex_);
  last_match_id_ = journal.last_match_id();
  std::map<const Catalog*, std::shared_ptr<ContentSet>> content_sets{
      {config_->content_set->catalog.get(), config_->content_set}};
  for (RecoveredMatch& recovered : recovered_matches) {
    std::shared_ptr<ContentSet>& content_set = content_sets[recovered.catalog.get()];
    if (!content_set) content_set = std::make_shared<ContentSet>(recovered.catalog);
    start({std::make_shared<Match>(std::move(recovered), content_set, limits, context_)});
  }
}

void Lobby::MessageLimits::set(const HostLimits& limits) {
  frame_bytes = limits.frame_bytes;
  director_frame_bytes = limits.director_frame_bytes;
  messages_per_s = limits.messages_per_s;
  idle_s = limits.idle_s;
}

std::shared_ptr<const ConfigSnapshot> Lobby::config() const {
  const std::scoped_lock lock(config_mutex_);
  return config_;
}

void Lobby::reload(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog) {
  const Environment& environment = context_.environment;
  const std::shared_ptr<ContentSet> content = update_content(config()->content_set, *catalog);
  if (environment.journal != nullptr) environment.journal->prepare(content->catalog);
  auto config = std::make_shared<const ConfigSnapshot>(settings, content);
  const std::scoped_lock lock(config_mutex_);
  config_.swap(config);
  message_limits_.set(settings.limits);
}

Lobby::Admission Lobby::join(const JoinRequest& join_request) {
  if (const auto refusal = join_request.refusal()) return *refusal;
  const std::scoped_lock lock(mutex_);
  if (const MatchId match_id = join_request.match_id()) {
    const auto found = matches_.find(match_id);
    if (found != matches_.end()) return enter(found->second.match, join_request);
    const bool may_be_saved = context_.phase != ServerPhase::serving && match_id <= last_match_id_;
    return may_be_saved ? v1::REFUSAL_DRAINING : v1::REFUSAL_NO_SUCH_MATCH;
  }
  const std::string& key = join_request.credentials.rights.match_key;
  if (key.empty())
    return join_request.is_player() ? quick_play(join_request) : watch_or_direct_any(join_request);
  if (const auto match = match_with_key(key)) return enter(match, join_request);
  if (join_request.message.role() == v1::ROLE_SPECTATOR || context_.ended_keys.contains(key)) {
    return v1::REFUSAL_NO_SUCH_MATCH;
  }
  return begin_for(join_request);
}

// A full server may get thousands of requests a second, so each full match costs only one lookup.
Lobby::Admission Lobby::quick_play(const JoinRequest& join_request) {
  std::vector<const HostedMatch*> open;
  for (const auto& [match_id, hosted] : matches_) {
    if (hosted.match->has_ended()) continue;
    const SeatTable::Offer offer =
        hosted.match->seats().offer_to(join_request.credentials.identity);
    if (offer == SeatTable::Offer::own_seat) return enter(hosted.match, join_request);
    if (offer == SeatTable::Offer::free_seat && hosted.match->plan().is_public) {
      open.push_back(&hosted);
    }
  }
  if (context_.phase != ServerPhase::serving) return v1::REFUSAL_DRAINING;
  for (const HostedMatch* const hosted : open) {
    Admission admission = enter(hosted->match, join_request);
    if (!std::holds_alternative<v1::Refusal>(admission)) return admission;
  }
  return begin_for(join_request);
}

Lobby::Admission Lobby::watch_or_direct_any(const JoinRequest& join_request) {
  v1::Refusal refusal = v1::REFUSAL_NO_SUCH_MATCH;
  for (const auto& [match_id, hosted] : matches_) {
    Admission admission = enter(hosted.match, join_request);
    const auto* const own_refusal = std::get_if<v1::Refusal>(&admission);
    if (own_refusal == nullptr) return admission;
    if (*own_refusal != v1::REFUSAL_NO_SUCH_MATCH) refusal = *own_refusal;
  }
  return refusal;
}

Lobby::Admission Lobby::begin_for(const JoinRequest& join_request) {
  const std::shared_ptr<const ConfigSnapshot> config = this->config();
  MatchPlan plan = config->settings.match;
  plan.key = join_request.credentials.rights.match_key;
  plan.is_public = plan.key.empty();
  const auto pending_join = join_request.pending_join_for(plan, *config->content_set);
  if (const auto* const refusal = std::get_if<v1::Refusal>(&pending_join)) return *refusal;
  if (const auto refusal = refusal_to_begin(join_request.credentials, {})) return *refusal;
  return enter(
      begin(std::move(plan), false, *config, join_request.client_id, join_request.credentials),
      join_request);
}

v1::MatchCreated Lobby::create(ClientId client_id, const Credentials& creator,
                               const v1::CreateMatch& request) {
  const std::shared_ptr<const ConfigSnapshot> config = this->config();
  auto plan = plan_match(request, creator.rights, config->settings, *config->content_set->catalog);
  v1::MatchCreated created;
  const std::scoped_lock lock(mutex_);
  if (const auto* const fault = std::get_if<v1::Refusal>(&plan)) {
    created.set_refusal(*fault);
  } else if (const auto refusal = refusal_to_begin(creator, creator.rights)) {
    created.set_refusal(*refusal);
  } else {
    const bool has_own_seed = request.seed() != 0;
    created.set_match_id(
        begin(std::get<MatchPlan>(std::move(plan)), has_own_seed, *config, client_id, creator)
            ->id());
  }
  return created;
}

v1::MatchList Lobby::list(const Rights& rights, const v1::ListMatches& request) const {
  v1::MatchList list;
  const std::scoped_lock lock(mutex_);
  for (auto next = matches_.upper_bound(request.after_match_id()); next != matches_.end(); ++next) {
    Match& match = *next->second.match;
    if (match.has_ended()) continue;
    list.set_more(list.matches_size() == matches_per_list);
    if (list.more()) break;
    v1::MatchInfo& info = *list.add_matches() = match.info();
    info.set_allows_spectators(may_spectate(rights, match.plan()));
  }
  return list;
}

void Lobby::begin_shutdown(ServerPhase phase) {
  const std::scoped_lock lock(mutex_);
  context_.phase = std::max(context_.phase.load(), phase);
  for (const auto& [match_id, hosted] : matches_) hosted.match->inbox().notify();
}

void Lobby::report_socket_load(SocketLoad load) {
  const std::scoped_lock lock(mutex_);
  socket_load_ = load;
}

HostStatus Lobby::status() {
  const std::scoped_lock lock(mutex_);
  HostStatus status{.matches_begun = matches_begun_,
                    .matches_ended = context_.matches_ended,
                    .is_ticking = probe_tick_threads(),
                    .is_draining = context_.phase != ServerPhase::serving};
  for (const auto& [match_id, hosted] : matches_) {
    const MatchPhase phase = hosted.match->phase();
    if (phase == MatchPhase::ending) ++status.matches_ending;
    if (has_ended(phase)) continue;
    ++status.matches;
    status.shells += hosted.match->shells();
    if (hosted.match->is_stalled()) status.is_ticking = false;
  }
  status.load_share = load().share;
  status.is_full = is_full();
  return status;
}

// Posts a probe task, because there may be no running match to show that the threads work.
bool Lobby::probe_tick_threads() {
  const Instant now = context_.environment.clock.now();
  if (probed_at_) return now - *probed_at_ < probe_timeout;
  probed_at_ = now;
  context_.environment.executor.run_at(now, [this] {
    const std::scoped_lock lock(mutex_);
    probed_at_.reset();
  });
  return true;
}

std::shared_ptr<Match> Lobby::match_with_key(const std::string& key) const {
  for (const auto& [match_id, hosted] : matches_) {
    if (hosted.match->plan().key == key && !hosted.match->has_ended()) return hosted.match;
  }
  return nullptr;
}

std::size_t Lobby::running_count() const {
  return std::ranges::count_if(matches_,
                               [](const auto& pair) { return !pair.second.match->has_ended(); });
}

bool Lobby::has_begun_too_many(const Credentials& creator) const {
  std::size_t by_identity = 0;
  std::size_t by_origin = 0;
  for (const auto& [match_id, hosted] : matches_) {
    if (hosted.match->has_ended()) continue;
    if (hosted.creator == creator.identity) ++by_identity;
    if (hosted.creator_origin == creator.origin) ++by_origin;
  }
  const HostLimits limits = this->limits();
  return by_identity >= limits.matches_per_client ||
         by_origin >=
             std::max<std::size_t>(limits.matches_per_client, limits.connections_per_address);
}

Load Lobby::load() const {
  std::vector<std::optional<Workload::Shares>> workloads;
  for (const auto& [match_id, hosted] : matches_) {
    if (hosted.match->plan().kind == MatchKind::stepped || hosted.match->has_ended()) continue;
    workloads.push_back(hosted.match->workload().shares());
  }
  return load_of(workloads, socket_load_, config()->settings);
}

bool Lobby::is_full() const {
  const HostLimits limits = this->limits();
  return load().exceeds(limits.load_share) || running_count() >= limits.matches ||
         matches_.size() >= limits.matches + ended_matches_max;
}

std::optional<v1::Refusal> Lobby::refusal_to_begin(const Credentials& creator,
                                                   const Rights& rights) const {
  if (context_.phase != ServerPhase::serving) return v1::REFUSAL_DRAINING;
  if (!rights.match_key.empty() && match_with_key(rights.match_key)) return v1::REFUSAL_NOT_ALLOWED;
  if (context_.ended_keys.contains(rights.match_key)) return v1::REFUSAL_NO_SUCH_MATCH;
  if (is_full() || (!rights.direct && has_begun_too_many(creator))) {
    return v1::REFUSAL_SERVER_FULL;
  }
  return std::nullopt;
}

std::shared_ptr<Match> Lobby::begin(MatchPlan plan, bool has_own_seed, const ConfigSnapshot& config,
                                    ClientId client_id, const Credentials& creator) {
  const Environment& environment = context_.environment;
  if (!has_own_seed) plan.battle.seed += last_match_id_;
  RecoveredMatch recovered{.id = ++last_match_id_, .plan = std::move(plan)};
  if (environment.journal != nullptr) {
    recovered.recorder =
        environment.journal->begin(recovered.id, recovered.plan, config.content_set->catalog);
  }
  ++matches_begun_;
  environment.meter.count(Counter::matches_begun, 1);
  environment.log.write(LogLevel::info, {recovered.id, client_id}, "began");
  auto match = std::make_shared<Match>(std::move(recovered), config.content_set,
                                       config.settings.limits, context_);
  start({match, creator.identity, creator.origin});
  return match;
}

void Lobby::start(const HostedMatch& hosted) {
  schedule(matches_.emplace(hosted.match->id(), hosted).first->second);
}

void Lobby::schedule(HostedMatch& hosted) {
  context_.environment.executor.run_at(hosted.match->next_turn_due(),
                                       [this, &hosted] { run_turn(hosted); });
}

// A match has one task at a time. That task schedules the next, directly or through the inbox or
// the journal. So only one thread runs a match at once, and its turns need no lock.
void Lobby::run_turn(HostedMatch& hosted) {
  Match& match = *hosted.match;
  switch (match.take_turn()) {
    case Match::Next::turn:
      return schedule(hosted);
    case Match::Next::inbox:
      if (!std::exchange(hosted.is_polled, true)) notify_periodically(hosted.match);
      return match.inbox().wait([this, &hosted] { schedule(hosted); });
    case Match::Next::disk:
      return match.wait_for_disk([this, &hosted] { run_turn(hosted); });
    case Match::Next::nothing:
      return drop(match.id());
  }
}

void Lobby::notify_periodically(const std::weak_ptr<Match>& match) {
  const Environment& environment = context_.environment;
  environment.executor.run_at(environment.clock.now() + notify_interval, [this, match] {
    if (const auto running = match.lock()) {
      running->inbox().notify();
      notify_periodically(match);
    }
  });
}

void Lobby::drop(MatchId match_id) {
  std::unique_lock lock(mutex_);
  const auto ended = matches_.extract(match_id);
  lock.unlock();  // Joins need not wait while the match is freed.
}

}  // namespace broadside
