#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "broadside/client.hpp"
#include "server/load/pacer.hpp"
#include "server/load/report.hpp"

namespace broadside {

// How bots reach their server.
struct LoadTarget {
  Address server;
  // Mints a token for the named bot. It is empty if the server needs no tokens.
  std::function<std::string(const std::string& name, bool may_direct)> token{};
  double give_up_s = ClientOptions{}.give_up_s;
  bool compact = true;
};

namespace bots {
struct Chart;
}

class LoadBot;

// The state that the bots of a run share.
struct LoadRun {
  using Charts = std::map<std::string, std::shared_ptr<const bots::Chart>>;  // By serialized map.

  struct EventCounts {
    std::uint64_t shells_fired = 0;
    std::uint64_t plate_hits = 0;
  };

  Network& network;
  LoadTarget target;
  std::vector<const LoadBot*> bots{};
  // The highest counts that any one bot saw, by match id.
  std::map<std::uint32_t, EventCounts> matches{};
  LoadReport report{};               // Holds the figures that are counted as they happen.
  std::optional<Pacer> aim_pacer{};  // Set if AI bots aim as players do.
  Charts charts{};
};

// Bots that start together.
class BotGroup {
 public:
  virtual ~BotGroup() = default;

  // Does the work that is due. Returns false once the group has finished.
  virtual bool update() = 0;
};

// A client that measures what it receives, and leaves the playing to its handler.
class LoadBot {
 public:
  // The run must outlive the bot, and must not be reported on after the bot is destroyed.
  LoadBot(LoadRun& run, bool may_direct, Client::Handler handler,
          std::function<bool(double time_s)> wants_ships = {});

  Client& client() { return client_; }
  void give(v1::Order order);

  bool was_welcomed() const { return was_welcomed_; }
  bool is_playing() const { return is_playing_ && !client_.end(); }

  // Adds this bot's own figures to the report, except for its bytes.
  void add_to(LoadReport& report) const;
  std::uint64_t bytes() const { return client_.counts().bytes; }
  double active_s() const { return last_message_s_ - began_s_; }

 private:
  ClientOptions options(bool may_direct, std::function<bool(double)> wants_ships);
  void receive(const v1::ServerMessage& message);
  void count(const v1::ServerMessage& message);
  void take(const ClientNotice& notice);

  LoadRun& run_;
  const std::string name_;
  const double began_s_;
  // Pongs do not count, so that a finished bot's idle time does not lower its rates.
  double last_message_s_ = began_s_;
  Client::Handler handler_;

  bool was_welcomed_ = false;
  bool is_playing_ = false;
  // It is false after a resume, whose recap repeats events that were already counted.
  bool counts_recap_ = false;
  std::uint32_t match_id_ = 0;
  LoadRun::EventCounts counts_;
  std::map<std::uint32_t, double> orders_given_s_;  // When each unanswered order was sent, by id.
  std::string drop_cause_;
  Client client_;
};

}  // namespace broadside
