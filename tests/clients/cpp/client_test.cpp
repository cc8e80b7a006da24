#include "broadside/client.hpp"

#include <map>

#include <gmock/gmock.h>

#include "broadside/tcp_network.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/support/raw_socket.hpp"

namespace broadside {
namespace {

using test::client_frame;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;
using testing::Pair;

// A fake server for one client.
struct ScriptedNetwork final : Network {
  struct Pipe final : Stream {
    explicit Pipe(ScriptedNetwork& of) : network(of) {}
    ~Pipe() override { network.reader = nullptr; }
    void write(std::string_view bytes) override { network.written += bytes; }
    ScriptedNetwork& network;
  };

  struct FakeTimer final : Timer {
    std::shared_ptr<std::function<void()>> call;
  };

  double now_s() const override { return time_s; }
  double random_share() override { return share; }

  std::unique_ptr<Stream> connect(const Address& /*address*/, Stream::Reader& given) override {
    reader = &given;
    written.clear();
    return std::make_unique<Pipe>(*this);
  }

  std::unique_ptr<Timer> call_at(double due_s, std::function<void()> call) override {
    auto timer = std::make_unique<FakeTimer>();
    timer->call = std::make_shared<std::function<void()>>(std::move(call));
    calls.emplace(due_s, timer->call);
    return timer;
  }

  void make_next_call() {
    const auto next = calls.extract(calls.begin());
    if (const auto call = next.mapped().lock()) {
      time_s = std::max(time_s, next.key());
      (*call)();
    }
  }

  void pass(double seconds) {
    const double end_s = time_s + seconds;
    while (!calls.empty() && calls.begin()->first <= end_s) make_next_call();
    time_s = end_s;
  }

  // Returns how long it took the client to connect.
  double await_connect() {
    const double began_s = time_s;
    while (reader == nullptr && !calls.empty()) make_next_call();
    return time_s - began_s;
  }

  void say(const std::string& text) const {
    for (const char byte : to_frame(test::parse<v1::ServerMessage>(text)))
      reader->on_bytes({&byte, 1});
  }

  // Returns what the client has written since the last call, except pings.
  std::string take() {
    FrameReader frames;
    frames.feed(std::exchange(written, {}));
    std::string text;
    for (auto frame = frames.next(1000); !frame.message.empty(); frame = frames.next(1000)) {
      v1::ClientMessage message;
      message.ParseFromString(std::string(frame.message));
      if (!message.has_ping()) text += message.ShortDebugString() + ";";
    }
    return text;
  }

  double time_s = 100;
  double share = 1;
  Stream::Reader* reader = nullptr;
  std::string written;
  std::multimap<double, std::weak_ptr<std::function<void()>>> calls;
};

struct ClientTest : testing::Test {
  void on_message(const v1::ServerMessage& message) {
    if (handler_fails) throw std::runtime_error("a bug");
    ++messages;
    if (message.has_join_refused()) ++refusals;
    for (const v1::Event& event : message.event_batch().events()) ticks.push_back(event.tick());
  }

  std::string next_token() {
    if (token_failures-- > 0) throw std::runtime_error("no login");
    return std::string(tokens++, 't');
  }

  ScriptedNetwork network;
  bool handler_fails = false;
  int token_failures = 0;
  int messages = 0;
  int refusals = 0;
  int tokens = 0;
  std::vector<std::uint32_t> ticks;
  std::vector<std::pair<ClientNotice::Kind, std::uint32_t>> notices;
  Client client{network,
                {},
                "Ada",
                [this](const v1::ServerMessage& message) { on_message(message); },
                {.token = [this] { return next_token(); },
                 .on_notice =
                     [this](const ClientNotice& notice) {
                       notices.emplace_back(notice.kind, notice.order_id);
                     },
                 .give_up_s = 10,
                 .waiting_max = 8}};
};

// A player in match 7, who lacks the events from 50 on.
struct ResumeTest : ClientTest {
  using enum ClientNotice::Kind;

  ResumeTest() {
    client.play();
    network.say(welcome);
    network.say(joined(""));
    network.say("recap { next_event_number: 50 }");
    network.say("snapshot {}");
    network.take();
  }

  static std::string joined(const std::string& fields) {
    return "joined { match_id: 7 role: ROLE_PLAYER epoch: 9 settings { tick_hz: 10 } " + fields +
           "}";
  }

  // Returns what the client says after its hello.
  std::string reconnect() {
    if (network.reader != nullptr) network.reader->on_end("reset");
    network.await_connect();
    network.take();
    network.say(welcome);
    return network.take();
  }

  std::uint32_t repair() { return client.give(test::parse<v1::Order>("repair {}")); }

  static std::string repairs(std::initializer_list<int> ids) {
    std::string text;
    for (const int id : ids) text += "order { order_id: " + std::to_string(id) + " repair { } };";
    return text;
  }

  const std::string welcome =
      "welcome { resume_key: 'key' limits { orders_per_tick_max: 4 idle_s_max: 3 } }";
};

TEST_F(ResumeTest, OfTheAimsThatWaitOnlyTheNewestOfEachBatteryIsSent) {
  const auto aim = [&](int battery) {
    return client.give(test::parse<v1::Order>("aim { battery: " + std::to_string(battery) + " }"));
  };
  network.reader->on_end("reset");
  aim(1);
  repair();
  for (int i = 0; i < 100; ++i) ASSERT_NE(aim(1 + i % 2), 0U);
  reconnect();
  network.say(joined("resumption: RESUMPTION_CONTINUED"));
  network.pass(0.5);
  EXPECT_EQ(network.take(), "order { order_id: 1 aim { battery: 1 } };" + repairs({2}) +
                                "order { order_id: 101 aim { battery: 1 } };"
                                "order { order_id: 102 aim { battery: 2 } };");
  EXPECT_EQ(std::ranges::count(notices, order_unsent, &decltype(notices)::value_type::first), 98);
}

TEST(ClientWithCache, FetchesOnlyMissingContentAndKeepsTheOrderOfMessages) {
  ScriptedNetwork network;
  const auto cache = std::make_shared<ContentCache>();
  (*cache)["a"] = test::parse<v1::Content>("ship_classes { name: 'new' }").SerializeAsString();
  std::vector<std::string> seen;
  const Client client{
      network,
      {},
      "Ada",
      [&](const v1::ServerMessage& message) { seen.push_back(message.ShortDebugString()); },
      {.content_cache = cache}};
  EXPECT_THAT(network.take(), HasSubstr("omit_content: true"));
  network.say("welcome { content_hash: 'a' }");
  network.say("joined { content_hash: 'b' }");
  network.say("snapshot {}");
  EXPECT_EQ(network.take(), R"(query { query_id: 4294967295 content { content_hash: "b" } };)");
  EXPECT_THAT(seen, ElementsAre(HasSubstr("new")));
  network.say(R"(answer { query_id: 4294967295 content { data: '\n\005\n\003old' } })");
  EXPECT_THAT(seen, ElementsAre(HasSubstr("new"), HasSubstr("old"), "snapshot { }"));
  EXPECT_EQ(cache->size(), 2U);
}

TEST_F(ClientTest, SaysHelloAndNumbersItsOrders) {
  client.spectate(3);
  EXPECT_EQ(client.give(test::parse<v1::Order>("steer {}")), 1U);
  EXPECT_EQ(client.give(test::parse<v1::Order>("steer {}")), 2U);
  EXPECT_EQ(
      network.written,
      client_frame("hello { protocol_version: 1 player_name: 'Ada' encoding: ENCODING_COMPACT }") +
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
  network.say("joined { match_id: 1 }");
  network.say("recap { next_event_number: 50 }");
  network.say("event_batch { first_number: 50 events { ship_sunk {} } events { tick: 9 } }");
  network.say("");
  network.say("event_batch { first_number: 55 events { ship_sunk {} } }");
  network.say("joined { match_id: 2 }");
  network.say("recap { next_event_number: 90 }");
  network.say("event_batch { first_number: 90 events { ship_sunk {} } }");
  EXPECT_EQ(client.counts().events, 4U);
  EXPECT_EQ(client.counts().lost_events, 3U);
  EXPECT_EQ(client.counts().unknown_events, 1U);
  EXPECT_EQ(messages, 8);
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

TEST_F(ClientTest, EndsWhenItsHandlerThrows) {
  handler_fails = true;
  EXPECT_THROW(network.say("snapshot {}"), std::runtime_error);
  EXPECT_THAT(client.end(), Optional(HasSubstr("threw")));
  EXPECT_EQ(network.reader, nullptr);
}

TEST_F(ClientTest, NumbersAnOrderThatIsSentAsAnyMessage) {
  network.take();
  EXPECT_TRUE(client.send(test::parse<v1::ClientMessage>("order { repair {} }")));
  EXPECT_THAT(network.take(), HasSubstr("order_id: 1"));
}

TEST(Client, NeedsNoHandlerButRefusesAZeroTimeout) {
  ScriptedNetwork network;
  EXPECT_THROW(Client(network, {}, "Ada", {}, {.silence_s = 0}), std::invalid_argument);
  const Client client(network, {}, "Ada", {});
  network.say("closing { detail: 'full' }");
  EXPECT_EQ(client.end(), "full");
}

TEST_F(ResumeTest, TriesAgainWhileItCanGetNoTokenAndGivesUpInTime) {
  token_failures = 2;
  EXPECT_THAT(reconnect(), HasSubstr("resume"));
  token_failures = 1000;
  network.reader->on_end("reset");
  network.pass(11);
  EXPECT_EQ(client.end(), "gave up trying to resume: no login");
}

TEST_F(ResumeTest, ComesBackWithItsKeyAndAFreshTokenAndHearsEachEventOnce) {
  network.say("event_batch { first_number: 50 events { tick: 1 } }");
  network.reader->on_bytes("\x20half a frame");
  network.reader->on_end("reset");
  EXPECT_TRUE(client.is_away());
  network.await_connect();
  EXPECT_THAT(network.take(), HasSubstr(R"(token: "t" resume_key: "key")"));
  network.say(welcome);
  EXPECT_EQ(network.take(),
            "join { role: ROLE_PLAYER match_id: 7 resume { epoch: 9 next_event_number: 51 } };");
  network.say(joined("resumption: RESUMPTION_CONTINUED"));
  network.say("event_batch { first_number: 50 events { tick: 1 } events { tick: 2 } }");
  EXPECT_THAT(ticks, ElementsAre(1, 2));
  EXPECT_THAT(notices, ElementsAre(Pair(dropped, 0), Pair(resumed, 0)));
  EXPECT_EQ(client.counts().lost_events, 0U);
  EXPECT_EQ(client.counts().resumes, 1U);
}

TEST_F(ResumeTest, CountsWhatAFreshStateSkipsAndTrustsNoHalfRecap) {
  reconnect();
  network.say(joined("resumption: RESUMPTION_FRESH"));
  network.say("recap { next_event_number: 60 }");
  EXPECT_THAT(reconnect(), HasSubstr("resume { epoch: 9 }"));
  network.say(joined("resumption: RESUMPTION_FRESH"));
  network.say("recap { next_event_number: 75 }");
  network.say("snapshot {}");
  EXPECT_EQ(client.counts().lost_events, 25U);
  EXPECT_THAT(reconnect(), HasSubstr("next_event_number: 75"));
}

TEST_F(ResumeTest, SendsAgainOnlyTheOrdersThatNeverArrivedAndPacesThem) {
  for (int order = 1; order <= 4; ++order) repair();
  network.say("order_result { order_id: 1 }");
  network.reader->on_end("reset");
  for (std::uint32_t id = 5; id <= 9; ++id) EXPECT_EQ(repair(), id);
  EXPECT_EQ(repair(), 0U);
  reconnect();
  network.say(joined("resumption: RESUMPTION_CONTINUED last_order_id: 2"));
  EXPECT_THAT(notices, ElementsAre(Pair(dropped, 0), Pair(resumed, 0), Pair(result_lost, 2)));
  EXPECT_EQ(repair(), 10U);
  for (const auto& burst : {repairs({3, 4}), repairs({5, 6}), repairs({7, 8}), repairs({9, 10})}) {
    EXPECT_EQ(network.take(), burst);
    network.pass(0.101);
  }
  repair();
  EXPECT_EQ(network.take(), repairs({11}));
}

TEST_F(ResumeTest, AsksAgainForAJoinThatWasNeverAnsweredAndKeepsOldOrdersOutOfIt) {
  repair();
  network.say("event_batch { first_number: 50 events { match_ended {} } }");
  client.play(0, 2);
  repair();
  EXPECT_EQ(reconnect(), "join { role: ROLE_PLAYER team: 2 };");
  network.say("joined { match_id: 8 }");
  EXPECT_EQ(network.take(), repairs({2}));
  EXPECT_THAT(notices, testing::Contains(Pair(result_lost, 1)));
}

TEST_F(ResumeTest, TriesLaterIfToldToAndIsStillOfUseWhenTheMatchIsGone) {
  for (const std::string refusal : {"REFUSAL_DRAINING", "REFUSAL_TOO_MANY_RESUMES"}) {
    EXPECT_THAT(reconnect(), HasSubstr("resume"));
    network.say("join_refused { refusal: " + refusal + " }");
  }
  repair();
  EXPECT_THAT(reconnect(), HasSubstr("resume"));
  network.say("join_refused { refusal: REFUSAL_NO_SUCH_MATCH }");
  EXPECT_EQ(refusals, 1);
  EXPECT_THAT(notices, ElementsAre(Pair(dropped, 0), Pair(match_gone, 0), Pair(resumed, 0),
                                   Pair(order_unsent, 1)));
  client.play();
  EXPECT_EQ(network.take(), "join { role: ROLE_PLAYER };");
}

TEST_F(ResumeTest, BacksOffWithJitterAndGivesUp) {
  network.share = 0;
  for (const double wait_s : {0.05, 0.2, 0.4, 0.8, 1.5, 1.5}) {
    network.reader->on_end("refused");
    EXPECT_NEAR(network.await_connect(), wait_s, 1e-9);
    network.share = 1;
  }
  while (!client.end()) {
    network.reader->on_end("refused");
    network.await_connect();
  }
  EXPECT_EQ(network.time_s, 110);
  EXPECT_EQ(client.end(), "gave up trying to resume: refused");
}

TEST_F(ResumeTest, PingsWithinTheIdleLimitAndHangsUpOnSilence) {
  network.pass(1.5);
  EXPECT_EQ(network.written, client_frame("ping { client_time_s: 101 }"));
  network.pass(4.4);
  EXPECT_FALSE(client.is_away());
  network.pass(1.2);
  EXPECT_TRUE(client.is_away());
}

TEST_F(ResumeTest, ComesBackAfterAStopButNotOnceReplaced) {
  network.say("closing { reason: CLOSE_REASON_SERVER_STOPPING may_resume: true }");
  EXPECT_THAT(reconnect(), HasSubstr("resume"));
  network.say("closing { reason: CLOSE_REASON_REPLACED detail: 'replaced' }");
  network.pass(5);
  EXPECT_EQ(network.reader, nullptr);
  EXPECT_EQ(client.end(), "replaced");
}

TEST(TcpNetwork, ARefusedConnectionEndsWithItsCause) {
  const test::RawSocket holder;
  TcpNetwork network;
  const Client client(network, {"127.0.0.1", holder.hold_port()}, "",
                      [](const auto& /*message*/) {});
  const double give_up_s = network.now_s() + test::timeout_s;
  while (!client.end() && network.now_s() < give_up_s) network.run_for(0.01);
  EXPECT_THAT(client.end(), Optional(HasSubstr("refused")));
}

}  // namespace
}  // namespace broadside
