#include <csignal>
#include <deque>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "broadside/client.hpp"
#include "broadside/tcp_network.hpp"
#include "tests/end_to_end/process.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/support/raw_socket.hpp"

// Nothing here depends on how long a step takes: each waits for what it needs.
namespace broadside {
namespace {

using test::client_frame;
using test::Process;
using test::RawSocket;
using testing::HasSubstr;

bool holds(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

struct Player {
  Player(Network& network, std::uint16_t port)
      : client(network, {"127.0.0.1", port}, "Ada",
               [this](const auto& message) { on_message(message); }) {
    client.play();
  }

  void on_message(const v1::ServerMessage& message) {
    if (message.has_joined()) joined = message.joined();
    if (message.has_snapshot()) snapshot = message.snapshot();
    if (message.has_closing()) closing = message.closing();
    for (const v1::Event& event : message.event_batch().events()) {
      if (event.has_plate_hit()) hits.push_back(event.DebugString());
    }
  }

  v1::Joined joined;
  v1::Snapshot snapshot;
  v1::Closing closing;
  std::vector<std::string> hits;
  Client client;
};

struct Spectator {
  Spectator(Network& network, std::uint16_t port)
      : client(network, {"127.0.0.1", port}, "",
               [this](const auto& message) { on_message(message); }) {}

  void say(const std::string& text) { client.send(test::parse<v1::ClientMessage>(text)); }

  void on_message(const v1::ServerMessage& message) {
    if (message.has_snapshot()) ++snapshots;
    shells += message.recap().events_size() + message.event_batch().events_size();
  }

  int snapshots = 0;
  int shells = 0;  // In a match where nothing else happens.
  Client client;
};

nlohmann::json last_line_of(const std::string& output) {
  return nlohmann::json::parse(output.substr(output.rfind('\n', output.size() - 2) + 1));
}

class EndToEnd : public testing::Test {
 protected:
  // Keeps the players reading while it waits.
  void await(std::string_view what, const std::function<bool()>& has_happened) {
    const double give_up_s = network.now_s() + test::timeout_s;
    while (!has_happened()) {
      if (network.now_s() > give_up_s) {
        throw std::runtime_error(fmt::format("gave up waiting for {}; the server said:\n{}", what,
                                             server ? server->errors() : ""));
      }
      network.run_for(0.01);
    }
  }

  int exit_status(Process& process) {
    await("an exit", [&] { return process.status().has_value(); });
    return *process.status();
  }

  // Shells cross the 3 km in half a second. The file's own port must lose to the flag.
  void serve(const std::string& more = "") {
    files.write("content/maps/pond.toml", R"(size_m = [30000, 30000]
      spawn = [{ team = 1, position_m = [-1500, 0, 0] }, { team = 2, position_m = [1500, 0, 0] }])");
    const auto config = files.write(
        "server.toml",
        fmt::format(
            "content_dir = 'content'\ndrain_s = 0\nnetwork.port = {}\nmatch.time_scale = 10\n"
            "match.map = 'pond'\nmatch.seed = 1\nmatch.constants.on_target_deg = 180\n{}",
            busy_port, more));
    server.emplace(std::vector<std::string>{"serve", "--config", config, "--port", "0"});
    await("the server to listen", [&] { return server->output().ends_with('\n'); });
    const std::string said = server->output();
    ASSERT_THAT(said, testing::StartsWith("listening on 127.0.0.1:"));
    port = static_cast<std::uint16_t>(std::stoi(said.substr(said.find(':') + 1)));
  }

  Player& join() {
    Player& player = players_.emplace_back(network, port);
    await("a seat", [&] { return player.snapshot.ships_size() > 0; });
    return player;
  }

  void expect_both_to_see_the_same_hit(Player& gunner, Player& target) {
    const int index = static_cast<int>(target.joined.ship_id()) - 1;
    await("the target", [&] { return gunner.snapshot.ships_size() > index; });
    const v1::ShipState& ship = gunner.snapshot.ships(index);
    gunner.client.give(test::parse<v1::Order>(
        fmt::format("fire {{ aim_point_m {{ x: {} y: 3 z: {} }} }}", ship.x_m(), ship.z_m())));
    await("a hit", [&] { return !gunner.hits.empty() && !target.hits.empty(); });
    EXPECT_EQ(gunner.hits.front(), target.hits.front());
    EXPECT_THAT(gunner.hits.front(), HasSubstr(fmt::format("ship_id: {}\n", index + 1)));
    EXPECT_EQ(gunner.client.counts().lost_events + target.client.counts().lost_events, 0U);
  }

  v1::Closing closing_after(const std::string& bytes) const {
    const RawSocket socket;
    socket.connect(port);
    socket.write(bytes);
    const auto messages = test::server_messages(socket.read_to_end());
    return messages.empty() ? v1::Closing{} : messages.back().closing();
  }

  int seats_taken() const {
    int seats = 0;
    std::istringstream log(server->errors());
    for (std::string line; std::getline(log, line);) seats += holds(line, "joined in seat") ? 1 : 0;
    return seats;
  }

  std::string address() const { return fmt::format("127.0.0.1:{}", port); }

  const std::string hello = client_frame("hello { protocol_version: 1 }");
  const std::string play = client_frame("join { role: ROLE_PLAYER }");
  const test::ScratchDir files;
  const RawSocket port_holder;
  const std::uint16_t busy_port = port_holder.hold_port();
  std::optional<Process> server;
  std::uint16_t port = 0;

  TcpNetwork network;

 private:
  std::deque<Player> players_;
};

TEST_F(EndToEnd, TwoClientsSeeTheSameHitAndKnowTheTime) {
  serve();
  Player& first = join();
  Player& second = join();
  EXPECT_NE(first.joined.team(), second.joined.team());
  expect_both_to_see_the_same_hit(first, second);
  await("the clock", [&] {
    return std::abs(first.client.match_time_s().value_or(-1) - first.snapshot.time_s()) < 0.15;
  });
}

TEST_F(EndToEnd, EachOffenderIsToldWhyAndClosedWhileTheOthersPlayOn) {
  serve();
  Player& first = join();
  Player& second = join();
  const std::vector<std::tuple<std::string, v1::CloseReason, std::string>> cases{
      {"\x05\xff\xff\xff\xff\xff", v1::CLOSE_REASON_BAD_MESSAGE, "not a ClientMessage"},
      {std::string(100'000, '\0'), v1::CLOSE_REASON_BAD_MESSAGE, "empty"},
      {std::string(8, '\x80'), v1::CLOSE_REASON_BAD_MESSAGE, "varint"},
      {"\x08\x0a\x06\x08\x01\x12\x02\xc3\x28", v1::CLOSE_REASON_BAD_MESSAGE, "UTF-8"},
      {hello + play + client_frame("order { order_id: 1 fire { aim_point_m { x: nan } } }"),
       v1::CLOSE_REASON_BAD_MESSAGE, "NaN"},
      {client_frame("hello { protocol_version: 99 }"), v1::CLOSE_REASON_WRONG_VERSION, "speaks 1"},
      {hello + "\xa0\x8d\x06" + std::string(100'000, 'x'), v1::CLOSE_REASON_FRAME_TOO_LARGE,
       "4096"},
  };
  for (const auto& [bytes, reason, word] : cases) {
    const v1::Closing closing = closing_after(bytes);
    EXPECT_EQ(closing.reason(), reason) << word;
    EXPECT_THAT(closing.detail(), HasSubstr(word));
  }
  expect_both_to_see_the_same_hit(first, second);
  EXPECT_THAT(server->errors(), testing::Not(HasSubstr("libprotobuf")));
}

TEST_F(EndToEnd, OnlyTheConfigSaysWhetherLoopbackMayDirect) {
  const std::string create = hello + client_frame("create_match { kind: MATCH_KIND_STEPPED }");
  for (const auto& [access, refusal] : {std::pair("", v1::REFUSAL_UNSPECIFIED),
                                        {"access.directors = 'nobody'", v1::REFUSAL_NOT_ALLOWED}}) {
    serve(access);
    const RawSocket socket;
    socket.connect(port);
    socket.write(create + hello);
    const v1::ServerMessage answer = test::server_messages(socket.read_to_end()).at(1);
    EXPECT_TRUE(answer.has_match_created());
    EXPECT_EQ(answer.match_created().refusal(), refusal);
  }
}

TEST_F(EndToEnd, AHundredThousandShellsReachTheirDirectorAndANewcomer) {
  serve("limits.orders_per_tick = 40");
  Player& first = join();
  Player& second = join();
  Spectator director(network, port);
  director.say("create_match { kind: MATCH_KIND_STEPPED time_scale: 0.1 }");
  director.say("join { role: ROLE_DIRECTOR match_id: 2 }");
  await("the director to join", [&] { return director.snapshots > 0; });

  v1::Order batch;
  const auto shot = test::parse<v1::Directive>(
      "fire_shell { shell_type: 'iowa_ap' from_m { y: 20 } velocity_mps { x: 700 y: 10 } }");
  while (batch.direct().directives_size() < 4000) *batch.mutable_direct()->add_directives() = shot;
  for (int order = 0; order < 25; ++order) director.client.give(batch);
  expect_both_to_see_the_same_hit(first, second);
  await("the launches", [&] { return director.shells == 100'000; });

  Spectator newcomer(network, port);
  newcomer.say("join { role: ROLE_SPECTATOR match_id: 2 }");
  await("the recap", [&] {
    newcomer.say("ping {}");
    return newcomer.snapshots > 0;
  });
  EXPECT_EQ(newcomer.shells, 100'000);
  EXPECT_EQ(director.client.counts().lost_events, 0U);
  EXPECT_FALSE(director.client.end() || newcomer.client.end());
}

TEST_F(EndToEnd, AClientThatNeverSpeaksIsClosed) {
  serve("limits.hello_s = 0.1");
  EXPECT_EQ(closing_after("").reason(), v1::CLOSE_REASON_HELLO_TIMEOUT);
}

TEST_F(EndToEnd, AClientThatNeverReadsIsClosedWhileTheOthersPlayOn) {
  serve(
      "match.tick_hz = 120\nmatch.flush_hz = 120\nlimits = { outbox_bytes = 16384, stall_s = 1 }");
  Player& first = join();
  Player& second = join();
  const RawSocket deaf;
  deaf.shrink_receive_buffer();
  deaf.connect(port);
  deaf.write(hello + play);
  await("the close", [&] { return holds(server->errors(), "client 3: closed"); });
  EXPECT_EQ(test::server_messages(deaf.read_to_end()).back().closing().reason(),
            v1::CLOSE_REASON_TOO_SLOW);
  expect_both_to_see_the_same_hit(first, second);
}

TEST_F(EndToEnd, ASignalStopsTheServerCleanlyAndTheClientsAreTold) {
  for (const int signal : {SIGTERM, SIGINT}) {
    serve();
    const Player& first = join();
    const Player& second = join();
    server->signal(signal);
    EXPECT_EQ(exit_status(*server), 0);
    await("the ends", [&] { return first.client.is_away() && second.client.is_away(); });
    EXPECT_EQ(first.closing.reason(), v1::CLOSE_REASON_SERVER_STOPPING);
    EXPECT_EQ(second.closing.reason(), v1::CLOSE_REASON_SERVER_STOPPING);
    EXPECT_THAT(server->errors(), testing::EndsWith("info stopped\n"));
  }
}

TEST_F(EndToEnd, ABadConfigOrABusyPortIsRefusedBeforeListening) {
  Process misspelt(
      {"serve", "--port", "0", "--config", files.write("a.toml", "\nmatch.seets = 4")});
  EXPECT_EQ(exit_status(misspelt), 2);
  EXPECT_THAT(misspelt.errors(), testing::AllOf(HasSubstr("a.toml:2"), HasSubstr("seats")));
  Process crowded({"serve", "--port", std::to_string(busy_port)});
  EXPECT_EQ(exit_status(crowded), 2);
  EXPECT_THAT(crowded.errors(), HasSubstr("choose another port"));
  EXPECT_EQ(misspelt.output() + crowded.output(), "");
}

TEST_F(EndToEnd, BotsFillSeveralMatchesAtOnce) {
  serve();
  Process bots({"bots", "--connect", address(), "--clients", "71", "--json"});
  await("the bots", [&] { return seats_taken() == 71; });
  const Player& observer = join();
  await("a hit", [&] { return !observer.hits.empty(); });
  const std::uint32_t tick = observer.snapshot.tick();
  await("the bots to hear of it", [&] { return observer.snapshot.tick() > tick + 60; });
  bots.signal(SIGINT);
  ASSERT_EQ(exit_status(bots), 0) << bots.errors();

  const nlohmann::json report = last_line_of(bots.output());
  EXPECT_EQ(report.at("clients"), 71);
  EXPECT_EQ(report.at("joined"), 71);
  EXPECT_EQ(report.at("matches"), 3);
  EXPECT_GE(report.at("shells_fired"), 27);
  EXPECT_GT(report.at("plate_hits"), 0);
  EXPECT_EQ(report.at("lost_events"), 0);
  EXPECT_EQ(report.at("resumes"), 0);
  EXPECT_GT(report.at("bytes_per_client_s"), 0);
  EXPECT_GT(report.at("ack_ms").at("p50"), 0);
  EXPECT_GE(report.at("ack_ms").at("p99"), report.at("ack_ms").at("p50"));
}

TEST_F(EndToEnd, BotsSayWhenNoServerAnswersAndWhenItGoesAway) {
  Process lonely({"bots", "--connect", fmt::format("127.0.0.1:{}", busy_port), "--clients", "2"});
  EXPECT_EQ(exit_status(lonely), 2);
  EXPECT_THAT(lonely.errors(), HasSubstr("no server answered"));

  serve();
  Process bots({"bots", "--connect", address(), "--clients", "2", "--give-up-s", "0"});
  await("the bots", [&] { return seats_taken() == 2; });
  server->signal(SIGTERM);
  EXPECT_EQ(exit_status(bots), 1);
  EXPECT_THAT(bots.errors(), HasSubstr("the server is stopping"));
}

TEST_F(EndToEnd, TheDemoTakesAFreePortAndTellsOfHitsUntilInterrupted) {
  Process demo({"demo", "--json", "--port", std::to_string(busy_port)});
  await("a hit", [&] { return holds(demo.output(), " hit Red ") || demo.status(); });
  demo.signal(SIGINT);
  ASSERT_EQ(exit_status(demo), 0) << demo.errors();
  EXPECT_THAT(demo.output(), testing::ContainsRegex("[0-9]+ mm [A-Z]+, [.0-9]+ km: .* mm"));
  const nlohmann::json report = last_line_of(demo.output());
  EXPECT_EQ(report.at("joined"), 24);
  EXPECT_EQ(report.at("matches"), 1);
  EXPECT_GT(report.at("plate_hits"), 0);
  EXPECT_EQ(report.at("lost_events"), 0);
}

TEST_F(EndToEnd, TheDemoStopsByItself) {
  Process demo({"demo", "--json", "--port", "0", "--seconds", "3"});
  ASSERT_EQ(exit_status(demo), 0) << demo.errors();
  EXPECT_EQ(last_line_of(demo.output()).at("clients"), 24);
}

}  // namespace
}  // namespace broadside
