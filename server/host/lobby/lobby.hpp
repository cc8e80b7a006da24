#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "server/host/host.hpp"
#include "server/host/lobby/join_request.hpp"
#include "server/host/lobby/load.hpp"
#include "server/host/match/match.hpp"

namespace broadside {

// Owns the server's matches. It creates or recovers them, admits clients, schedules their turns,
// and drops them when they end. It is thread-safe.
class Lobby {
 public:
  // The pointer is weak so that connected clients do not keep an ended match in memory.
  using Admission = std::variant<std::weak_ptr<Match>, v1::Refusal>;

  // The limits that every message is held to. They can be read with no lock.
  struct MessageLimits {
    std::atomic<std::uint32_t> frame_bytes;
    std::atomic<std::uint32_t> director_frame_bytes;
    std::atomic<double> messages_per_s;
    std::atomic<double> idle_s;

    void set(const HostLimits& limits);
  };

  Lobby(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
        Environment environment);

  std::shared_ptr<const ConfigSnapshot> config() const;
  HostLimits limits() const { return config()->settings.limits; }
  const MessageLimits& message_limits() const { return message_limits_; }
  void reload(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog);

  Admission join(const JoinRequest& join_request);
  v1::MatchCreated create(ClientId client_id, const Credentials& creator,
                          const v1::CreateMatch& request);
  v1::MatchList list(const Rights& rights, const v1::ListMatches& request) const;

  void begin_shutdown(ServerPhase phase);
  void report_socket_load(SocketLoad load);
  HostStatus status();

 private:
  struct HostedMatch {
    std::shared_ptr<Match> match;
    Identity creator = no_identity;
    Identity creator_origin = no_identity;
    bool is_polled = false;  // Whether `notify_periodically` runs. Only its turns access this.
  };

  void recover(Journal& journal);
  Admission quick_play(const JoinRequest& join_request);
  Admission watch_or_direct_any(const JoinRequest& join_request);
  Admission begin_for(const JoinRequest& join_request);
  std::shared_ptr<Match> match_with_key(const std::string& key) const;
  std::size_t running_count() const;
  bool has_begun_too_many(const Credentials& creator) const;
  Load load() const;
  bool is_full() const;
  std::optional<v1::Refusal> refusal_to_begin(const Credentials& creator,
                                              const Rights& rights) const;
  std::shared_ptr<Match> begin(MatchPlan plan, bool has_own_seed, const ConfigSnapshot& config,
                               ClientId client_id, const Credentials& creator);
  void start(const HostedMatch& hosted);

  void schedule(HostedMatch& hosted);
  void run_turn(HostedMatch& hosted);
  void notify_periodically(const std::weak_ptr<Match>& match);
  void drop(MatchId match_id);
  bool probe_tick_threads();

  Match::Context context_;

  MessageLimits message_limits_;
  mutable std::mutex config_mutex_;
  std::shared_ptr<const ConfigSnapshot> config_;

  mutable std::mutex mutex_;
  std::map<MatchId, HostedMatch> matches_;
  MatchId last_match_id_ = 0;
  std::uint64_t matches_begun_ = 0;
  SocketLoad socket_load_;
  std::optional<Instant> probed_at_;  // Set while a probe of the tick threads is pending.
};

}  // namespace broadside
