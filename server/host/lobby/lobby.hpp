#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <variant>

#include "server/host/host.hpp"
#include "server/host/lobby/join_request.hpp"
#include "server/host/match/match.hpp"

namespace broadside {

// The server's matches: it begins or recovers them, lets clients in, keeps them ticking, and drops
// them at their end. Any thread may call it.
class Lobby {
 public:
  // An ended match is freed, whoever is still connected.
  using Admission = std::variant<std::weak_ptr<Room>, v1::Refusal>;

  Lobby(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog,
        Environment environment);

  std::shared_ptr<const Edition> edition() const;
  HostLimits limits() const { return edition()->settings.limits; }
  void reload(const HostSettings& settings, const std::shared_ptr<const Catalog>& catalog);

  Admission join(const Application& application);
  v1::MatchCreated create(ClientId creator, const Rights& rights, const v1::CreateMatch& request);
  v1::MatchList list(const Rights& rights, const v1::ListMatches& request) const;

  void wind_down(Stage stage);
  HostStatus status();

 private:
  struct Load {
    double share = 0;  // Of the tick threads' time.
    bool is_straining = false;
  };

  struct Entry {
    std::shared_ptr<Room> room;
    ClientId creator = 0;
  };

  void recover(Journal& journal);
  Admission play_any(const Application& application);
  Admission attend_any(const Application& application);  // To watch or direct.
  Admission begin_for(const Application& application);
  std::shared_ptr<Room> room_with_key(const std::string& key) const;
  std::size_t running_count(std::optional<ClientId> creator = {}) const;
  Load load() const;
  bool is_full() const;
  std::optional<v1::Refusal> refusal_to_begin(ClientId creator, const Rights& rights) const;
  std::shared_ptr<Room> begin(MatchPlan plan, bool has_own_seed, const Edition& edition,
                              ClientId creator);
  void start(const Entry& entry);

  void schedule(Room& room);
  void run_turn(Room& room);
  void keep_knocking(const std::weak_ptr<Room>& room);
  void drop(MatchId match_id);
  bool do_tick_threads_answer();

  Room::Context context_;

  mutable std::mutex edition_mutex_;
  std::shared_ptr<const Edition> edition_;

  mutable std::mutex mutex_;
  std::map<MatchId, Entry> rooms_;
  MatchId last_match_id_ = 0;
  std::uint64_t matches_begun_ = 0;
  std::optional<Instant> probed_at_;  // While a probe of the tick threads is unanswered.
};

}  // namespace broadside
