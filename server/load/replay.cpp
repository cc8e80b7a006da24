#include "server/load/replay.hpp"

#include <algorithm>
#include <deque>
#include <optional>

#include <fmt/core.h>

#include "proto/messages.hpp"

namespace broadside {
namespace {

constexpr double retry_s = 1;

// A bot rereads the match time at least this often, because an overloaded server skips time.
constexpr double wait_s_max = 0.5;

// After reconnecting, a bot catches up at a rate that a server's default limits allow.
constexpr int burst_orders_max = 16;
constexpr double burst_interval_s = 0.2;

// A match's clock starts up to one flush after its creation. A copy pings until it has started.
constexpr double start_wait_s_max = 0.5;
constexpr double start_poll_s = 0.02;

// A tick runs at the end of its interval. An order is sent early in it, to allow for transit.
double due_s(std::uint32_t tick, const LoadScript& script) {
  return (tick + 0.25) / script.tick_hz;
}

// Sends the orders of one recorded player.
class ReplayBot {
 public:
  ReplayBot(LoadRun& run, const LoadScript& script, std::size_t index, Client::Handler handler)
      : network_(run.network),
        script_(script),
        player_(script.players[index]),
        bot_(run, index == 0,
             [this, handler = std::move(handler)](const v1::ServerMessage& message) {
               receive(message);
               handler(message);
             }) {}

  LoadBot& bot() { return bot_; }
  bool is_busy() { return (is_joining_ && !bot_.client().end()) || bot_.is_playing(); }

  void join(std::uint32_t match_id) {
    next_order_ = 0;
    is_joining_ = true;
    bot_.client().play(match_id, player_.team, player_.ship_class);
  }

 private:
  void receive(const v1::ServerMessage& message) {
    if (message.has_joined() || message.has_join_refused()) is_joining_ = false;
    if (message.has_pong()) act();
  }

  // The match time is unknown until the first pong after a join or resume, which calls this again.
  void act() {
    timer_.reset();
    const std::optional<double> time_s = bot_.client().match_time_s();
    if (!time_s || !bot_.is_playing() || bot_.client().is_away()) return;
    for (int given = 0; next_order_ < player_.timed_orders.size(); ++given, ++next_order_) {
      const LoadScript::TimedOrder& timed_order = player_.timed_orders[next_order_];
      const double early_s = due_s(timed_order.tick, script_) - *time_s;
      if (early_s > 1e-4) return act_in(std::min(early_s, wait_s_max));
      if (given == burst_orders_max) return act_in(burst_interval_s);
      v1::Order order;
      order.ParseFromString(timed_order.order);
      bot_.give(std::move(order));
    }
  }

  void act_in(double wait_s) {
    timer_ = network_.call_at(network_.now_s() + wait_s, [this] { act(); });
  }

  Network& network_;
  const LoadScript& script_;
  const LoadScript::Player& player_;
  std::size_t next_order_ = 0;
  bool is_joining_ = false;
  std::unique_ptr<Timer> timer_;
  LoadBot bot_;
};

std::string explain(v1::Refusal refusal, const v1::CreateMatch& request) {
  std::string hint = "replay it on a server with the recording's content and limits";
  if (refusal == v1::REFUSAL_NOT_ALLOWED) {
    hint =
        "its seed needs the director's right, so run on the server's machine or give --secret-file";
  } else if (refusal == v1::REFUSAL_UNKNOWN_MAP) {
    hint = "give the server the map " + request.map_name();
  }
  return fmt::format("the server refused a copy of the recorded match with {}; {}",
                     v1::Refusal_Name(refusal), hint);
}

class ReplayedMatch final : public BotGroup {
 public:
  ReplayedMatch(LoadRun& run, const LoadScript& script, std::size_t player_count, bool repeats)
      : run_(run), script_(script), repeats_(repeats) {
    request_.mutable_create_match()->ParseFromString(script.create_match);
    for (std::size_t index = 0; index < player_count; ++index) {
      players_.emplace_back(run, script, index, [this, index](const v1::ServerMessage& message) {
        receive(index, message);
      });
    }
  }

  bool update() override {
    if (fatal_refusal_) throw ReplayRefused(explain(*fatal_refusal_, request_.create_match()));
    if (stage_ == Stage::playing) {
      seat_next();
      if (next_player_ < players_.size() || std::ranges::any_of(players_, &ReplayBot::is_busy))
        return true;
      stage_ = repeats_ ? Stage::gathering : Stage::done;
    }
    if (stage_ == Stage::done || creator().end()) return false;
    if (stage_ == Stage::gathering && now_s() >= create_at_s_ && all_are_connected()) {
      stage_ = Stage::creating;
      creator().send(request_);
    }
    return true;
  }

 private:
  enum class Stage { gathering, creating, playing, done };

  double now_s() const { return run_.network.now_s(); }
  Client& creator() { return players_.front().bot().client(); }

  // The match's clock runs from its creation, so every bot must be connected by then.
  bool all_are_connected() {
    return std::ranges::all_of(players_, [](ReplayBot& player) {
      const Client& client = player.bot().client();
      return client.end() || (player.bot().was_welcomed() && !client.is_away());
    });
  }

  void receive(std::size_t index, const v1::ServerMessage& message) {
    if (stage_ == Stage::creating && index == 0) {
      if (message.has_match_created()) begin(message.match_created());
      if (message.has_welcome()) stage_ = Stage::gathering;  // A disconnection lost the reply.
    } else if (stage_ == Stage::playing) {
      const auto& events = message.event_batch().events();
      if (!events.empty() && events.rbegin()->has_match_ended()) next_player_ = players_.size();
      if (message.has_pong()) set_clock(message.pong());
      if (index + 1 == next_player_ && asked_s_ &&
          (message.has_joined() ||
           (message.has_pong() && message.pong().client_time_s() >= *asked_s_))) {
        asked_s_.reset();
        seat_next();
      }
    }
  }

  void begin(const v1::MatchCreated& created) {
    const v1::Refusal refusal = created.refusal();
    if (refusal != v1::REFUSAL_UNSPECIFIED) {
      stage_ = Stage::gathering;
      create_at_s_ = now_s() + retry_s;
      run_.report.refusal = v1::Refusal_Name(refusal);
      if (refusal != v1::REFUSAL_SERVER_FULL && refusal != v1::REFUSAL_DRAINING)
        fatal_refusal_ = refusal;
      return;
    }
    stage_ = Stage::playing;
    match_id_ = created.match_id();
    began_s_ = now_s();
    knows_time_ = false;
    next_player_ = 0;
    asked_s_.reset();
    seat_next();
  }

  // The join order decides the spawn positions. `joined` waits for a flush, so a ping follows each
  // join, and its pong shows sooner that the server has read the join.
  void seat_next() {
    if (next_player_ == players_.size() || (asked_s_ && players_[next_player_ - 1].is_busy()))
      return;
    const std::uint32_t tick = script_.players[next_player_].joined_tick;
    if (tick > 0 && next_player_ > 0 && !knows_time_ && now_s() < began_s_ + start_wait_s_max) {
      ping(creator());
      return seat_next_at(now_s() + start_poll_s);
    }
    const double join_at_s = began_s_ + due_s(tick, script_);
    if (tick > 0 && now_s() < join_at_s) return seat_next_at(join_at_s);

    ReplayBot& player = players_[next_player_++];
    player.join(match_id_);
    asked_s_ = now_s();
    ping(player.bot().client());
  }

  void seat_next_at(double time_s) {
    timer_ = run_.network.call_at(time_s, [this] { seat_next(); });
  }

  void ping(Client& client) const {
    v1::ClientMessage message;
    message.mutable_ping()->set_client_time_s(now_s());
    client.send(message);
  }

  void set_clock(const v1::Pong& pong) {
    if (pong.match_id() != match_id_ || pong.time_s() == 0) return;
    began_s_ = (pong.client_time_s() + now_s()) / 2 - pong.time_s();
    knows_time_ = true;
  }

  LoadRun& run_;
  const LoadScript& script_;
  const bool repeats_;
  v1::ClientMessage request_;

  Stage stage_ = Stage::gathering;
  double create_at_s_ = 0;
  std::optional<v1::Refusal> fatal_refusal_;

  std::uint32_t match_id_ = 0;
  double began_s_ = 0;
  bool knows_time_ = false;
  std::size_t next_player_ = 0;
  std::optional<double> asked_s_;  // Set while the server may not have read the last join.
  std::unique_ptr<Timer> timer_;
  std::deque<ReplayBot> players_;
};

}  // namespace

std::unique_ptr<BotGroup> launch_replayed_match(LoadRun& run, const LoadScript& script,
                                                std::size_t player_count, bool repeats) {
  return std::make_unique<ReplayedMatch>(run, script, player_count, repeats);
}

}  // namespace broadside
