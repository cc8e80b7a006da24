#pragma once

#include <optional>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/server/host/fakes.hpp"
#include "tests/server/host/test_content.hpp"

namespace broadside::test {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = v1::ServerMessage::KindCase;

inline constexpr v1::Refusal carried_out = v1::REFUSAL_UNSPECIFIED;

// A client that calls the host directly, with no socket.
struct Peer {
  std::shared_ptr<FakeLink> link;
  std::shared_ptr<Receiver> receiver;

  void say(const std::string& text) const { receiver->receive(client_bytes(text)); }
  void order(int order_id, const std::string& text) const {
    say("order { order_id: " + std::to_string(order_id) + " " + text + " }");
  }

  std::vector<v1::ServerMessage> all(Kind kind) const {
    std::vector<v1::ServerMessage> found;
    for (const v1::ServerMessage& message : link->messages) {
      if (message.kind_case() == kind) found.push_back(message);
    }
    return found;
  }

  v1::ServerMessage last(Kind kind) const {
    const auto& messages = link->messages;
    const auto found =
        std::ranges::find(messages.rbegin(), messages.rend(), kind, &v1::ServerMessage::kind_case);
    return found != messages.rend() ? *found : v1::ServerMessage{};
  }

  v1::Joined joined() const { return last(Kind::kJoined).joined(); }
  v1::Snapshot snapshot() const { return last(Kind::kSnapshot).snapshot(); }
  v1::Refusal join_refusal() const { return last(Kind::kJoinRefused).join_refused().refusal(); }
  v1::CloseReason close_reason() const { return last(Kind::kClosing).closing().reason(); }
  v1::MatchEnded ending() const { return events(v1::Event::kMatchEnded).at(0).match_ended(); }

  v1::MatchCreated create(const std::string& request) const {
    say("create_match { " + request + " }");
    return link->messages.back().match_created();
  }

  v1::MatchList list(const std::string& request = "") const {
    say("list_matches { " + request + " }");
    return link->messages.back().match_list();
  }

  // Returns the events of its batches, and checks their numbers.
  std::vector<v1::Event> events(v1::Event::KindCase kind) const {
    std::vector<v1::Event> found;
    std::uint64_t next_number = 0;
    for (const v1::ServerMessage& message : link->messages) {
      if (message.has_recap()) next_number = message.recap().next_event_number();
      if (!message.has_event_batch()) continue;
      EXPECT_EQ(message.event_batch().first_number(), next_number);
      next_number += message.event_batch().events_size();
      for (const v1::Event& event : message.event_batch().events()) {
        if (event.kind_case() == kind) found.push_back(event);
      }
    }
    return found;
  }

  // Returns the events of its last recap.
  std::vector<v1::Event> recap_events(v1::Event::KindCase kind) const {
    std::vector<v1::Event> found;
    const v1::ServerMessage message = last(Kind::kRecap);
    for (const v1::Event& event : message.recap().events()) {
      if (event.kind_case() == kind) found.push_back(event);
    }
    return found;
  }

  std::vector<v1::Refusal> results() const {
    std::vector<v1::Refusal> found;
    for (const v1::ServerMessage& message : all(Kind::kOrderResult)) {
      found.push_back(message.order_result().refusal());
    }
    return found;
  }
};

class HostTest : public testing::Test {
 protected:
  Host& host() {
    if (!host_) host_.emplace(settings, catalog, world.environment());
    return *host_;
  }

  Peer connect(bool is_loopback = true) {
    const auto link = std::make_shared<FakeLink>();
    return {link, host().connect(link, {"a test", is_loopback})};
  }

  Peer greet(bool is_loopback = true) {
    Peer peer = connect(is_loopback);
    peer.say("hello { protocol_version: 1 player_name: 'Ada' }");
    return peer;
  }

  Peer ask(const std::string& join) {
    Peer peer = greet();
    peer.say("join { " + join + " }");
    return peer;
  }

  Peer join(const std::string& request = "role: ROLE_PLAYER") {
    Peer peer = ask(request);
    world.advance(0.2);
    return peer;
  }

  // Sends a batch, and waits for its result.
  v1::OrderResult direct(const Peer& director, const std::vector<std::string>& directives,
                         int step_ticks = 0) {
    std::string batch = "step_ticks: " + std::to_string(step_ticks);
    for (const std::string& directive : directives) batch += " directives { " + directive + " }";
    director.order(++batches_, "direct { " + batch + " }");
    world.advance(0.1);
    return director.last(Kind::kOrderResult).order_result();
  }

  bool has_no_tasks_after_timeouts() {
    world.advance(settings.limits.idle_s + settings.limits.resume_s + 2);
    return world.tasks_waiting() == 0;
  }

  // The shells take about a second, in which the target moves 15 m.
  static void fire_at(const Peer& peer, int ship_index, int order_id) {
    const v1::ShipState target = peer.snapshot().ships(ship_index);
    peer.order(order_id, fmt::format("fire {{ aim_point_m {{ x: {} y: 5 z: {} }} }}", target.x_m(),
                                     target.z_m()));
  }

  HostSettings settings = test_settings();
  std::shared_ptr<const Catalog> catalog = test_catalog();
  FakeWorld world;

 private:
  std::optional<Host> host_;
  int batches_ = 0;
};

}  // namespace broadside::test
