#include "clients/cpp/client.hpp"

#include <gmock/gmock.h>

#include "clients/cpp/tcp_network.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/support/raw_socket.hpp"

namespace broadside {
namespace {

using test::client_frame;
using testing::HasSubstr;
using testing::Optional;

// Plays the server for one client.
struct ScriptedNetwork final : Network {
  struct Pipe final : Stream {
    explicit Pipe(std::string& into) : written(into) {}
    void write(std::string_view bytes) override { written += bytes; }
    std::string& written;
  };

  double now_s() const override { return time_s; }

  std::unique_ptr<Stream> connect(const Address& /*address*/, Stream::Reader& given) override {
    reader = &given;
    return std::make_unique<Pipe>(written);
  }

  void say(const std::string& text) const {
    for (const char byte : to_frame(test::parse<v1::ServerMessage>(text)))
      reader->on_bytes({&byte, 1});
  }

  double time_s = 100;
  Stream::Reader* reader = nullptr;
  std::string written;
};

struct ClientTest : testing::Test {
  ScriptedNetwork network;
  int messages = 0;
  Client client{network, {}, "Ada", [this](const v1::ServerMessage& /*message*/) { ++messages; }};
};

TEST_F(ClientTest, SaysHelloAndNumbersItsOrders) {
  client.spectate(3);
  EXPECT_EQ(client.give(test::parse<v1::Order>("steer {}")), 1U);
  EXPECT_EQ(client.give(test::parse<v1::Order>("steer {}")), 2U);
  EXPECT_EQ(network.written, client_frame("hello { protocol_version: 1 player_name: 'Ada' }") +
                                 client_frame("join { role: ROLE_SPECTATOR match_id: 3 }") +
                                 client_frame("order { order_id: 1 steer {} }") +
                                 client_frame("order { order_id: 2 steer {} }"));
}

TEST_F(ClientTest, AsksForARoleATeamAndAShip) {
  network.written.clear();
  client.play(4, 2, "iowa");
  client.send(test::parse<v1::ClientMessage>("leave {}"));
  client.direct(4);
  EXPECT_EQ(network.written,
            client_frame("join { role: ROLE_PLAYER match_id: 4 team: 2 ship_class: 'iowa' }") +
                client_frame("leave {}") +
                client_frame("join { role: ROLE_DIRECTOR match_id: 4 }"));
}

TEST_F(ClientTest, WaitsForTheRestOfAFrameOf32MiB) {
  network.reader->on_bytes("\x80\x80\x80\x10");
  EXPECT_FALSE(client.end());
}

TEST_F(ClientTest, CountsLostAndUnknownEventsAndGoesOn) {
  network.say("recap { next_event_number: 50 }");
  network.say("event_batch { first_number: 50 events { ship_sunk {} } events { tick: 9 } }");
  network.say("");
  network.say("event_batch { first_number: 55 events { ship_sunk {} } }");
  network.say("recap { next_event_number: 90 }");
  network.say("event_batch { first_number: 90 events { ship_sunk {} } }");
  EXPECT_EQ(client.counts().events, 4U);
  EXPECT_EQ(client.counts().lost_events, 3U);
  EXPECT_EQ(client.counts().unknown_events, 1U);
  EXPECT_EQ(messages, 6);
  EXPECT_FALSE(client.end());
}

TEST_F(ClientTest, KeepsTheMatchsTimeByItsQuickestPing) {
  network.say("joined { match_id: 1 }");
  network.say("snapshot {}");
  EXPECT_THAT(network.written, testing::EndsWith(client_frame("ping { client_time_s: 100 }")));
  EXPECT_FALSE(client.match_time_s());

  network.time_s = 100.02;
  network.say("pong { client_time_s: 100 match_id: 1 time_s: 7.01 }");
  network.time_s = 103;
  network.say("pong { client_time_s: 102 match_id: 1 time_s: 9.01 }");
  EXPECT_THAT(client.match_time_s(), Optional(testing::DoubleNear(10, 1e-9)));

  network.say("joined { match_id: 2 }");
  network.say("pong { client_time_s: 103 match_id: 1 time_s: 10 }");
  EXPECT_FALSE(client.match_time_s());
}

TEST_F(ClientTest, TimeStandsStillBetweenStepsAndIsUnknownAfterLeaving) {
  network.say("joined { match_id: 1 settings { kind: MATCH_KIND_STEPPED } }");
  network.say("snapshot { tick: 60 time_s: 2 }");
  network.time_s += 50;
  EXPECT_EQ(client.match_time_s(), 2);

  network.say("left_match {}");
  network.say("pong { client_time_s: 150 }");
  EXPECT_FALSE(client.match_time_s());
}

TEST_F(ClientTest, EndsWithTheServersOwnWords) {
  network.say("closing { reason: CLOSE_REASON_TOO_SLOW detail: 'keep up' }");
  client.play();
  EXPECT_EQ(client.end(), "keep up");
  EXPECT_EQ(messages, 1);
}

TEST_F(ClientTest, EndsOnWhatIsNoMessage) {
  network.reader->on_bytes("\2\x0a\x7f");
  EXPECT_THAT(client.end(), Optional(HasSubstr("cannot be read")));
  EXPECT_EQ(messages, 0);
}

TEST(TcpNetwork, ARefusedConnectionEndsWithItsCause) {
  const test::RawSocket holder;
  TcpNetwork network;
  const Client client(network, {"127.0.0.1", holder.hold_port()}, "",
                      [](const auto& /*message*/) {});
  const double give_up_s = network.now_s() + test::patience_s;
  while (!client.end() && network.now_s() < give_up_s) network.run_for(0.01);
  EXPECT_THAT(client.end(), Optional(HasSubstr("refused")));
}

}  // namespace
}  // namespace broadside
