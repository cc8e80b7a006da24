#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"
#include "server/host/replication/compact_receiver.hpp"
#include "server/host/replication/resume_buffer.hpp"
#include "server/host/session/match_channel.hpp"
#include "server/host/settings.hpp"

namespace broadside {

// A client in a match.
struct Participant {
  std::shared_ptr<MatchChannel> link;
  Identity identity = no_identity;
  v1::Role role = v1::ROLE_SPECTATOR;
  SeatId seat_id = no_seat;
  Audience audience;
  std::shared_ptr<CompactReceiver> compact;  // Null if it gets the plain encoding.

  // These are used for the client's first flush.
  bool needs_content = false;
  bool is_resuming = false;
  // The number of the first missed event, if the client can continue from there.
  std::optional<std::uint64_t> first_missed;
  bool is_new = true;
  std::string replies;  // Frames that wait for the next flush.
};

// Tracks the clients of one match, and sends them each flush. Frames of events and snapshots are
// built once for each audience and encoding.
class Broadcast {
 public:
  // What a new client needs. The functions are called only if there is one.
  struct JoinData {
    std::function<v1::Joined(const Participant&)> joined;
    std::function<std::span<const EncodedEvent>()> recap;
    const ResumeBuffer& resume_buffer;  // It must already hold this flush's events.
  };

  explicit Broadcast(const HostLimits& limits) : limits_(limits) {}

  // A player or director replaces its own older connection.
  void add(ClientId client_id, Participant participant);
  void remove(ClientId client_id) { participants_.erase(client_id); }
  void remove_all() { participants_.clear(); }
  void disconnect_all(v1::CloseReason reason, const std::string& detail);
  Participant* find(ClientId client_id);

  std::vector<bool> connected_seats(std::size_t seats) const;  // Indexed by seat id - 1.
  std::size_t player_count() const;
  bool has_new_director() const;
  bool is_empty() const { return participants_.empty(); }
  bool has_player_or_director() const;

  // Queues a message for one client until the next flush. It is dropped if the client has left.
  void reply(ClientId client_id, const v1::ServerMessage& message);

  // Queues a message for the directors that have had a flush, or for those that have not.
  enum class Directors { existing, joining };
  void tell_directors(const v1::ServerMessage& message, Directors which);

  // Queues a player's note for the directors, or a director's note for the players that it names.
  // Returns whether it has any recipient.
  bool route_note(const Participant& sender, const v1::Note& note);

  // Prepares each client's replies, events and snapshot. A new client gets its missed events or a
  // recap instead of the new events. An audience's events are numbered even if it has no clients.
  void flush(const Battle& battle, std::span<const EncodedEvent> new_events,
             const JoinData& join_data, EventNumbers& next_numbers);

  // Sends up to a few megabytes of the prepared flush. Each client gets its part in one write,
  // unless the events fill more than one frame.
  void send_some();
  bool is_sending() const { return !dispatches_.empty(); }

 private:
  struct Recipient {
    std::shared_ptr<MatchChannel> link;
    std::shared_ptr<CompactReceiver> compact;
    bool is_director = false;
    std::string before;  // Frames for this client alone, sent before the events.
    std::string after;
  };

  // Events and a snapshot that are being sent to some clients of an audience, a frame at a time.
  struct Dispatch {
    bool is_recap = false;
    std::uint64_t next_number = 0;
    std::vector<EventBytes> events;
    std::vector<Recipient> recipients;
    std::shared_ptr<compact::Encoder> encoder;  // Null for the plain encoding.
    std::string snapshot;

    std::string keyframe;  // Made when the first recipient needs it.
    std::size_t events_framed = 0;
    SharedBytes frame;               // Null if there are no events.
    std::size_t next_recipient = 0;  // The next recipient of `frame`.
  };

  void add_dispatches(Audience audience, bool is_compact, const Dispatch& batch,
                      const JoinData& join_data);
  void add_snapshot(Audience audience, bool is_compact, const Battle& battle, std::size_t first);
  std::size_t send_next();
  static void frame_events(Dispatch& dispatch);
  static std::string_view snapshot_for(const Recipient& recipient, Dispatch& dispatch);
  bool is_large(std::size_t bytes) const { return bytes > limits_.outbox_bytes / 4; }
  void send(const Recipient& recipient, std::string_view frames, std::string_view snapshot) const;

  const HostLimits limits_;
  std::map<ClientId, Participant> participants_;
  std::deque<Dispatch> dispatches_;
  std::array<std::shared_ptr<compact::Encoder>, team_count + 1> encoders_;  // By audience.
};

}  // namespace broadside
