#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "broadside/client.hpp"
#include "server/load/report.hpp"

namespace broadside {

// How bots reach their server.
struct LoadTarget {
  Address server;
  // Mints a token for the bot of this name, if the server wants them.
  std::function<std::string(const std::string& name, bool may_direct)> token{};
  double give_up_s = ClientOptions{}.give_up_s;
};

class LoadBot;

// What the bots of a run have in common.
struct LoadRun {
  struct EventCounts {
    std::uint64_t shells_fired = 0;
    std::uint64_t plate_hits = 0;
  };

  Network& network;
  LoadTarget target;
  std::vector<const LoadBot*> bots{};
  std::map<std::uint32_t, EventCounts> matches{};  // The most that any one bot heard in each.
  LoadReport report{};                             // As much of it as is counted when it happens.
};

// Bots that begin together.
class BotGroup {
 public:
  virtual ~BotGroup() = default;

  // Does what has fallen due. False once it has nothing more to do.
  virtual bool update() = 0;
};

// A client that measures what it gets, and leaves the playing to its handler.
class LoadBot {
 public:
  // The run must outlive it, and make no report after it has gone.
  LoadBot(LoadRun& run, bool may_direct, Client::Handler handler);

  Client& client() { return client_; }
  void give(v1::Order order);

  bool was_welcomed() const { return was_welcomed_; }
  bool is_playing() const { return is_playing_ && !client_.end(); }

  // Adds what only this bot knows, but for its bytes.
  void add_to(LoadReport& report) const;
  std::uint64_t bytes() const { return client_.counts().bytes; }
  double listened_s() const { return last_message_s_ - began_s_; }

 private:
  ClientOptions options(bool may_direct);
  void receive(const v1::ServerMessage& message);
  void count(const v1::ServerMessage& message);
  void take(const ClientNotice& notice);

  LoadRun& run_;
  const std::string name_;
  const double began_s_;
  double last_message_s_ =
      began_s_;  // Its last message but a pong: one that is done dilutes no rate.
  Client::Handler handler_;

  bool was_welcomed_ = false;
  bool is_playing_ = false;
  bool counts_recap_ = false;  // A fresh state's repeats what it has heard.
  std::uint32_t match_id_ = 0;
  LoadRun::EventCounts counts_;
  std::map<std::uint32_t, double> orders_given_s_;  // By id, until answered.
  std::string drop_cause_;
  Client client_;
};

}  // namespace broadside
