#include <list>
#include <thread>

#include <fcntl.h>
#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <unistd.h>

#include "server/net/http_server.hpp"
#include "server/net/tcp_server.hpp"
#include "tests/server/net/echo_service.hpp"
#include "tests/server/net/raw_client.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside {
namespace {

using test::RawClient;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

// A game port and a web port, with one service behind them.
class Ports : public testing::Test {
 protected:
  TlsFiles files_of(const test::Credentials& credentials) const {
    return {dir.write("cert.pem", credentials.certificate), dir.write("key.pem", credentials.key)};
  }

  void start(bool with_tls, double handshake_s = 600) {
    if (with_tls) tls.emplace(files_of(test::Credentials("first")));
    const GamePortContext access{echo, limiter, echo, tls ? &*tls : nullptr};
    const PortSettings settings{.threads = 2, .handshake_s = handshake_s};
    game.emplace(settings, access, echo);
    web.emplace(
        HttpSettings{.listen = settings, .trusted_proxies = proxies},
        [](const HttpRequest&) { return HttpResponse{}; }, access, echo);
  }

  void connect(RawClient& raw_client, bool by_websocket) {
    raw_client.socket.connect(by_websocket ? web->port() : game->port());
    greet(raw_client, by_websocket);
  }

  void greet(RawClient& raw_client, bool by_websocket) {
    if (tls) {
      EXPECT_TRUE(raw_client.begin_tls());
    }
    // The answer to this key is the example in RFC 6455.
    if (by_websocket) {
      EXPECT_THAT(raw_client.upgrade(), HasSubstr("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
    }
  }

  static void expect_echo(RawClient& raw_client) {
    raw_client.send("hi");
    EXPECT_EQ(raw_client.receive(), "hi");
  }

  bool await_connections(std::size_t count) const {
    for (int turn = 0; turn < test::timeout_s * 100 && limiter.connections() != count; ++turn) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return limiter.connections() == count;
  }

  // Opens a WebSocket with these headers, sends "hi", and returns the reply.
  std::optional<std::string> answer_to(RawClient& raw_client, const std::string& headers) const {
    raw_client.socket.connect(web->port());
    raw_client.upgrade("Host: localhost\r\n" + headers + "\r\n");
    raw_client.send("hi");
    return raw_client.receive();
  }

  std::vector<std::string> proxies;
  test::ScratchDir dir;
  test::Echo echo;
  ConnectionLimiter limiter{{.stall_s = 600}};
  std::optional<Tls> tls;
  std::optional<TcpServer> game;
  std::optional<HttpServer> web;
  RawClient client;
};

// Behavior that must be the same on every transport.
class EveryTransport : public Ports, public testing::WithParamInterface<std::string> {
 protected:
  EveryTransport() { start(GetParam().ends_with("Tls")); }

  bool by_websocket() const { return GetParam().starts_with("WebSocket"); }
  void connect(RawClient& raw_client) { Ports::connect(raw_client, by_websocket()); }
};

INSTANTIATE_TEST_SUITE_P(Ports, EveryTransport,
                         testing::Values("Tcp", "TcpTls", "WebSocket", "WebSocketTls"),
                         [](const auto& way) { return way.param; });

TEST_P(EveryTransport, MessagesKeepTheirBoundsHoweverTheBytesAreSplit) {
  connect(client);
  const std::vector<std::string> messages{"one", "", std::string(100, '\xff'), "two"};
  std::string bytes;
  for (const std::string& message : messages) bytes += client.encoded(message);
  client.write(bytes);
  for (const char byte : bytes) client.write({&byte, 1});
  for (std::size_t index = 0; index < 8; ++index) EXPECT_EQ(client.receive(), messages[index % 4]);
  client.send("big");
  EXPECT_EQ(client.receive(), std::string(100'000, '.'));
  EXPECT_TRUE(echo.await("from 127.0.0.1:"));
}

TEST_P(EveryTransport, TheReasonArrivesThoughMuchInputIsUnread) {
  connect(client);
  client.write(client.encoded("hi") + client.encoded(std::string(101, '.')) +
               client.encoded(std::string(100'000, '.')));
  EXPECT_THAT(client.receive_all(), ElementsAre("hi", "too large"));
}

TEST_P(EveryTransport, ALoweredOutboxLimitReachesAnOpenConnection) {
  client.socket.shrink_receive_buffer();
  connect(client);
  limiter.set_limits({.outbox_bytes = 1000, .stall_s = 600});
  for (int turn = 0; turn < test::timeout_s * 100; ++turn) {
    client.send("flood");
    auto answer = client.receive();
    if (answer != "too slow") answer = client.receive();
    if (answer == "too slow") return;
    ASSERT_EQ(answer, "flood");
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  FAIL();
}

TEST_P(EveryTransport, AClientThatNeverReadsIsDroppedAndCanStillLearnWhy) {
  client.socket.shrink_receive_buffer();
  connect(client);
  client.send("big");
  limiter.set_limits({.stall_s = 0.1});
  ASSERT_TRUE(echo.await("disconnected"));
  EXPECT_THAT(client.receive_all(), ElementsAre(testing::SizeIs(100'000), "too slow"));
}

TEST_P(EveryTransport, AClientThatVanishesInMidAnswerFreesItsPlace) {
  {
    RawClient rude;
    connect(rude);
    rude.write(rude.encoded("big") + rude.encoded("big") + rude.encoded("big"));
  }
  EXPECT_TRUE(echo.await("disconnected"));
  EXPECT_TRUE(await_connections(0));
}

TEST_P(EveryTransport, StoppingTellsEvenAClientThatDoesNotClose) {
  connect(client);
  expect_echo(client);
  game.reset();
  web.reset();
  EXPECT_THAT(client.receive_all(), ElementsAre("stopping"));
  EXPECT_EQ(limiter.connections(), 0U);
}

TEST_P(EveryTransport, TheConnectionLimitIsSharedByBothPorts) {
  limiter.set_limits({.connections = 1});
  Ports::connect(client, !by_websocket());
  expect_echo(client);
  {
    RawClient extra;
    connect(extra);
    extra.send("hi");
    EXPECT_THAT(extra.receive_all(), ElementsAre("too many"));
  }
  limiter.set_limits({.connections = 2});
  RawClient second;
  connect(second);
  expect_echo(second);
  expect_echo(client);
}

TEST_P(EveryTransport, RunningOutOfDescriptorsOnlyDelaysAClient) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizer's check of virtual calls itself needs a free descriptor";
#endif
  const int lowest_free = open("/dev/null", O_RDONLY);
  close(lowest_free);
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit used_up{static_cast<rlim_t>(lowest_free), usual.rlim_max};
  setrlimit(RLIMIT_NOFILE, &used_up);
  client.socket.connect(by_websocket() ? web->port() : game->port());
  const bool complained = echo.await("cannot accept");
  setrlimit(RLIMIT_NOFILE, &usual);
  EXPECT_TRUE(complained);
  greet(client, by_websocket());
  expect_echo(client);
}

TEST_F(Ports, AClientThatStopsSendingStillGetsItsAnswersAndAllIsMetered) {
  start(false);
  connect(client, false);
  client.write("\3one\3big");
  client.socket.stop_writing();
  EXPECT_THAT(client.receive_all(), ElementsAre("one", testing::SizeIs(100'000)));
  ASSERT_TRUE(echo.await("disconnected"));
  EXPECT_EQ(echo.bytes_received, 8U);
  EXPECT_EQ(echo.bytes_sent, 4U + 3 + 100'000);
}

TEST_F(Ports, ABusyPortAndABadAddressAreExplained) {
  start(false);
  const auto listen = [&](const PortSettings& settings) {
    return [=, this] { const TcpServer second(settings, {echo, limiter, echo}, echo); };
  };
  EXPECT_THAT(listen({.port = web->port()}), ThrowsMessage<PortInUse>(HasSubstr(web->address())));
  EXPECT_THAT(listen({.bind = "127.0.0"}), ThrowsMessage<InputError>(HasSubstr("an IP address")));
  EXPECT_TRUE(is_loopback_bind("::1") && is_loopback_bind("127.0.0.2"));
  EXPECT_FALSE(is_loopback_bind("::") || is_loopback_bind("0.0.0.0"));
}

TEST_F(Ports, AWebSocketMessageMayComeInFragmentsAroundAPingButNotPastTheLimit) {
  start(false);
  connect(client, true);
  const auto frame = RawClient::websocket_frame;
  client.write(frame(0x02, "on") + frame(0x89, "ping") + frame(0x80, "e"));
  EXPECT_EQ(client.receive(), "one");
  EXPECT_THAT(client.pongs, ElementsAre("ping"));
  client.write(frame(0x02, std::string(60, '.')) + frame(0x00, std::string(60, '.')));
  EXPECT_THAT(client.receive_all(), ElementsAre("too large"));
  EXPECT_EQ(client.close_code, 1000);
}

TEST_F(Ports, WebSocketTextAndFloodsOfPingsAreRefused) {
  start(false);
  std::string pings;
  for (int ping = 0; ping < 1000; ++ping) pings += RawClient::websocket_frame(0x89, "");
  for (const auto& [bytes, cause] :
       {std::pair{RawClient::websocket_frame(0x81, "hi"), "text"}, std::pair{pings, "pings"}}) {
    RawClient raw_client;
    connect(raw_client, true);
    raw_client.write(bytes);
    EXPECT_THAT(raw_client.receive_all(), ElementsAre(cause));
  }
}

TEST_F(Ports, AWebSocketEndsByTheRulesWhenItsClientClosesOrBreaksThem) {
  start(false);
  const std::string unmasked = "\x82\x02hi";
  for (const auto& [bytes, code] :
       {std::pair{RawClient::websocket_frame(0x88, "\x03\xe8"), 1000}, std::pair{unmasked, 1002}}) {
    RawClient raw_client;
    connect(raw_client, true);
    raw_client.write(bytes);
    EXPECT_THAT(raw_client.receive_all(), ElementsAre());
    EXPECT_EQ(raw_client.close_code, code);
    EXPECT_EQ(raw_client.read(1), "");
  }
  EXPECT_TRUE(await_connections(0));
}

TEST_F(Ports, AForeignPageCannotOpenAWebSocket) {
  start(false);
  for (const auto& [headers, status] : std::vector<std::pair<std::string, std::string>>{
           {"Host: localhost:1\r\nOrigin: http://localhost:1\r\n", "101"},
           {"Host: localhost:1\r\nOrigin: http://foreign.test\r\n", "403"},
           {"Host: rebound.test:1\r\nOrigin: http://rebound.test:1\r\n", "403"}}) {
    RawClient raw_client;
    raw_client.socket.connect(web->port());
    EXPECT_THAT(raw_client.upgrade(headers), StartsWith("HTTP/1.1 " + status)) << headers;
  }
}

TEST_F(Ports, BothLoopbacksReachADefaultPort) {
  // Calls `bind` or `connect` for a port of ::1, and returns whether that worked.
  const auto on_ipv6_loopback = [](auto call, std::uint16_t port) {
    const sockaddr_in6 address{
        .sin6_family = AF_INET6, .sin6_port = htons(port), .sin6_addr = in6addr_loopback};
    const int descriptor = socket(AF_INET6, SOCK_STREAM, 0);
    const int status =
        call(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
    close(descriptor);
    return status == 0;
  };
  if (!on_ipv6_loopback(::bind, 0)) GTEST_SKIP() << "this machine has no ::1";
  start(false);
  EXPECT_TRUE(on_ipv6_loopback(::connect, game->port()));
  EXPECT_TRUE(echo.await("from [::1]:"));
  EXPECT_TRUE(on_ipv6_loopback(::connect, web->port()));

  const GamePortContext access{echo, limiter, echo};
  const TcpServer other({.bind = "::1"}, access, echo);
  EXPECT_THROW(TcpServer({.port = other.port()}, access, echo), PortInUse);
}

TEST_F(Ports, ARequestWithAForwardingHeaderIsNeverLoopbackAndCountsTowardTheProxy) {
  start(false);
  limiter.set_limits({.connections_per_address = 4});
  std::list<RawClient> clients;
  for (const char* header : {"X-Forwarded-For: 192.0.2.1", "forwarded: for=127.0.0.1",
                             "X-Real-IP: 192.0.2.2", "Via: 1.1 proxy"}) {
    EXPECT_EQ(answer_to(clients.emplace_back(), header), "hi");
  }
  EXPECT_TRUE(echo.await("not loopback: 127.0.0.1 through 127.0.0.1:"));
  EXPECT_EQ(answer_to(clients.emplace_back(), "X-Forwarded-Proto: https"), "too many");
  EXPECT_EQ(answer_to(client, "Accept: */*"), "hi");
  EXPECT_TRUE(echo.await("from 127.0.0.1:"));
}

TEST_F(Ports, BehindATrustedProxyEachClientHasItsOwnLimit) {
  proxies = {"127.0.0.1"};
  start(false);
  limiter.set_limits({.connections_per_address = 1});
  std::list<RawClient> clients;
  EXPECT_EQ(answer_to(clients.emplace_back(), "X-Forwarded-For: 192.0.2.1"), "hi");
  EXPECT_EQ(answer_to(clients.emplace_back(), "X-Forwarded-For: 192.0.2.2"), "hi");
  EXPECT_EQ(answer_to(clients.emplace_back(), "Forwarded: for=192.0.2.1"), "too many");
  EXPECT_TRUE(echo.await("not loopback: 192.0.2.2 through 127.0.0.1:"));
  EXPECT_EQ(answer_to(clients.emplace_back(), "X-Forwarded-For: ::1"), "hi");
  EXPECT_TRUE(echo.await("not loopback: ::1 through"));

  client.socket.connect(web->port());
  for (const auto& [address, status] :
       {std::pair{"192.0.2.3", "200"}, {"192.0.2.3", "200"}, {"192.0.2.2", "503"}}) {
    client.write(std::string("HEAD / HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: ") + address +
                 "\r\n\r\n");
    EXPECT_THAT(client.read_http_head(), StartsWith(std::string("HTTP/1.1 ") + status));
  }
  clients.clear();
  EXPECT_TRUE(await_connections(0));
}

TEST_F(Ports, ASilentWebSocketIsPingedAndItsAnswersKeepItAlive) {
  start(false);
  limiter.set_limits({.ping_after_s = 0.01});
  connect(client, true);
  EXPECT_EQ(client.receive(), "alive");
  EXPECT_EQ(client.receive(), "alive");
}

TEST_F(Ports, APageIsRefusedWhenThereIsNoRoom) {
  start(true);
  limiter.set_limits({.connections = 1});
  connect(client, true);
  RawClient browser;
  browser.socket.connect(web->port());
  ASSERT_TRUE(browser.begin_tls());
  browser.write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  EXPECT_THAT(browser.read_http_head(), StartsWith("HTTP/1.1 503"));
}

TEST_F(Ports, AHandshakeHasADeadline) {
  start(true, 0.05);
  for (const std::uint16_t port : {game->port(), web->port()}) {
    const test::RawSocket silent;
    silent.connect(port);
    EXPECT_EQ(silent.read_to_end(), "");
  }
  EXPECT_TRUE(await_connections(0));
}

TEST_F(Ports, TlsIsVersion12OrLaterAndNeverPlainText) {
  start(true);
  for (const int version : {TLS1_1_VERSION, TLS1_2_VERSION}) {
    RawClient raw_client;
    raw_client.socket.connect(game->port());
    EXPECT_EQ(raw_client.begin_tls(version).has_value(), version == TLS1_2_VERSION);
  }
  EXPECT_TRUE(echo.await("unsupported protocol"));
  connect(client, false);
  const test::RawSocket plain;
  plain.connect(game->port());
  plain.write("\5hello");
  EXPECT_THAT(plain.read_to_end(), testing::Not(HasSubstr("hello")));
  expect_echo(client);
}

TEST_F(Ports, AClientThatAsksToRenegotiateIsDisconnected) {
  start(true);
  client.socket.connect(game->port());
  ASSERT_TRUE(client.begin_tls(TLS1_2_VERSION));
  expect_echo(client);
  client.renegotiate();
  client.socket.read_to_end();
  client.socket.stop_writing();
  EXPECT_TRUE(await_connections(0));
}

TEST_F(Ports, ANewCertificateServesNewClientsAndABadOneChangesNothing) {
  start(true);
  connect(client, false);
  tls->reload(files_of(test::Credentials("second")));
  EXPECT_THROW(tls->reload({dir.write("bad.pem", ""), dir.path() / "key.pem"}), InputError);
  for (const std::uint16_t port : {game->port(), web->port()}) {
    RawClient raw_client;
    raw_client.socket.connect(port);
    EXPECT_EQ(raw_client.begin_tls(), "second");
  }
  expect_echo(client);
}

TEST_F(Ports, BadTlsFilesAreExplained) {
  const test::Credentials own("ours");
  const test::Credentials other("theirs");
  const auto problem = [&](const std::string& certificate, const std::string& key) -> std::string {
    try {
      const Tls loaded({dir.write("cert.pem", certificate), dir.write("key.pem", key)});
      return "";
    } catch (const InputError& error) {
      return error.what();
    }
  };
  EXPECT_THAT(problem(own.key, own.certificate), HasSubstr("cert.pem: holds no certificate"));
  EXPECT_THAT(problem(own.certificate, own.certificate), HasSubstr("key.pem: holds no private"));
  EXPECT_THAT(problem(own.certificate, other.key), HasSubstr("key.pem: is not the key"));
  EXPECT_THAT(problem(own.certificate, own.locked_key), HasSubstr("passphrase"));
  EXPECT_THAT(problem(own.certificate + other.certificate.substr(0, 200), own.key),
              HasSubstr("cut off"));
  EXPECT_THAT(problem("\x30\x82\x01", own.key), HasSubstr("convert it to PEM"));
  const test::Credentials expired("old", -7200, -1);
  EXPECT_THAT(problem(expired.certificate, expired.key), HasSubstr("that expired at 20"));
  const test::Credentials early("new", 3600, 7200);
  EXPECT_THAT(problem(early.certificate, early.key), HasSubstr("not valid until 20"));
  EXPECT_EQ(problem(own.certificate + expired.certificate, own.key), "");

  std::string from_windows = "\xEF\xBB\xBF";
  for (const char letter : own.key + own.certificate + other.certificate) {
    from_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  EXPECT_EQ(problem(from_windows, from_windows), "");
}

}  // namespace
}  // namespace broadside
