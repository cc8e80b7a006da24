#include <ctime>
#include <future>
#include <list>

#include <gmock/gmock.h>

#include "server/net/http_rules.hpp"
#include "server/net/http_server.hpp"
#include "tests/server/net/echo_service.hpp"
#include "tests/server/net/raw_client.hpp"

namespace broadside {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

auto has_status(int status) { return StartsWith("HTTP/1.1 " + std::to_string(status) + " "); }

class Http : public testing::Test {
 protected:
  void start(const HttpSettings& settings = {.listen = {.handshake_s = 600}}) {
    server.emplace(
        settings, [this](const HttpRequest& request) { return route(request); }, log);
  }

  HttpResponse route(const HttpRequest& request) {
    if (request.path == "/throw") throw std::runtime_error("no\nluck");
    if (request.path == "/header") return {.headers = {{"X-Name", request.query.at("name")}}};
    if (request.path == "/big") return {.body = std::string(1'000'000, '.')};
    if (request.path == "/unchanged") return {.status = 304, .body = "unsent"};
    if (request.path == "/wait") {
      log.write(LogLevel::info, {}, "waiting");
      released.get_future().wait();
    }
    std::string body = request.path + "|";
    for (const auto& [name, value] : request.query) body.append("|" + name).append(":" + value);
    return {.content_type = "text/csv", .body = body};
  }

  std::string exchange(const std::string& request) {
    const test::RawSocket client;
    client.connect(server->port());
    client.write(request);
    client.stop_writing();
    return client.read_to_end();
  }

  std::string get(const std::string& target, std::string headers = "") {
    if (!headers.starts_with("Host")) headers += "Host: localhost\r\n";
    return exchange("GET " + target + " HTTP/1.1\r\n" + headers + "\r\n");
  }

  test::Echo log;
  std::promise<void> released;
  std::optional<HttpServer> server;
};

TEST_F(Http, AHandlerSeesTheDecodedRequest) {
  start();
  EXPECT_THAT(get("/a%20b+c?x=1+%2B%26&flag&&y=a=b&x=2"),
              AllOf(has_status(200), HasSubstr("Content-Type: text/csv\r\n"),
                    EndsWith("\r\n\r\n/a b+c||flag:|x:1 +&|y:a=b")));
  EXPECT_THAT(get("/ws"), EndsWith("/ws|"));
  EXPECT_THAT(get("//a?b=[1]|{2}^`\\"), EndsWith("\n//a||b:[1]|{2}^`\\"));
}

TEST_F(Http, AnAbsoluteTargetIsServedAndItsHostIsTheOneThatCounts) {
  start();
  EXPECT_THAT(get("http://localhost:1/a?b=c", "Host: other.test\r\n"), EndsWith("\n/a||b:c"));
  EXPECT_THAT(get("HTTP://[::1]"), EndsWith("\n/|"));
  EXPECT_THAT(get("http://rebound.test/a"), has_status(403));
  for (const char* target : {"ftp://localhost/", "http:///a", "http:a", "http://u@localhost/",
                             "http://localhost/a/../b", "localhost:80"}) {
    EXPECT_THAT(get(target), has_status(400)) << target;
  }
}

TEST_F(Http, OnlyHttp10MayLeaveOutTheHost) {
  start();
  EXPECT_THAT(exchange("GET / HTTP/1.1\r\n\r\n"), AllOf(has_status(400), HasSubstr("a Host")));
  EXPECT_THAT(exchange("GET / HTTP/1.0\r\n\r\n"), has_status(200));
}

TEST_F(Http, EveryResponseHasTheDate) {
  start();
  for (const char* target : {"/", "/..", "/unchanged"}) {
    const std::time_t before = std::time(nullptr);
    const std::string response = get(target);
    std::tm parts{};
    ASSERT_NE(strptime(&response.at(response.find("Date: ")), "Date: %a, %d %b %Y %T GMT", &parts),
              nullptr);
    EXPECT_THAT(timegm(&parts), AllOf(testing::Ge(before), testing::Le(std::time(nullptr))));
  }
}

TEST_F(Http, OneConnectionCarriesRequestsUntilItAsksToClose) {
  start();
  test::RawClient client;
  client.socket.connect(server->port());
  client.write(
      "HEAD /big HTTP/1.1\r\nHost: localhost\r\n\r\n"
      "GET /unchanged HTTP/1.1\r\nHost: localhost\r\n\r\n"
      "GET /big HTTP/1.1\r\nHost: localhost\r\n\r\n"
      "GET /last HTTP/1.0\r\n\r\n");
  EXPECT_THAT(client.read_http_head(), HasSubstr("Content-Length: 1000000\r\n"));
  EXPECT_THAT(client.read_http_head(), has_status(304));
  EXPECT_THAT(client.read_http_head(), has_status(200));
  EXPECT_EQ(client.read(1'000'000).find_first_not_of('.'), std::string::npos);
  EXPECT_THAT(client.socket.read_to_end(), AllOf(has_status(200), EndsWith("/last|")));
}

TEST_F(Http, WhatItDoesNotServeIsRefused) {
  start();
  EXPECT_THAT(exchange("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n\r\n" +
                       std::string(90'000, '.')),
              AllOf(has_status(405), HasSubstr("Allow: GET, HEAD")));
  EXPECT_THAT(get("/", "Content-Length: 5\r\n"), has_status(400));
  EXPECT_THAT(get("/", "Transfer-Encoding: chunked\r\n"), has_status(400));
  EXPECT_THAT(get("/", "Host: localhost\r\nHost: b\r\n"), has_status(400));
  EXPECT_THAT(get("/", "Cookie: " + std::string(15'000, 'c') + "\r\n"), has_status(200));
  EXPECT_THAT(get("/", "Cookie: " + std::string(50'000, 'c') + "\r\n"), has_status(431));
  EXPECT_THAT(exchange("\x16\x03\x01 hello\r\n\r\n"), has_status(400));
  for (const char* target : {"/a/../b", "/%2e%2E", "/a%00", "/%4", "/%zz", "/?a=%-1", "*", "a"}) {
    EXPECT_THAT(get(target), has_status(400)) << target;
  }
}

TEST_F(Http, AHandlersFaultCostsOneRequest) {
  start();
  EXPECT_THAT(get("/throw"), AllOf(has_status(500), Not(HasSubstr("luck"))));
  EXPECT_TRUE(log.await("no\\nluck"));
  EXPECT_THAT(get("/header?name=a%0d%0aSet-Cookie:b"),
              AllOf(has_status(500), Not(HasSubstr("Set"))));
  EXPECT_THAT(get("/header?name=a"), HasSubstr("\r\nX-Name: a\r\n"));
}

TEST_F(Http, ASlowHandlerHoldsUpNoOtherSocketAndStoppingWaitsForIt) {
  start();
  const test::RawSocket waiter;
  waiter.connect(server->port());
  waiter.write("GET /wait HTTP/1.1\r\nHost: localhost\r\n\r\n");
  ASSERT_TRUE(log.await("waiting"));
  EXPECT_THAT(get("/"), has_status(200));
  const auto stopped = std::async(std::launch::async, [this] { server.reset(); });
  EXPECT_EQ(waiter.read_to_end(), "");
  released.set_value();
}

TEST_F(Http, ARequestThatNeverEndsIsDropped) {
  start({.listen = {.handshake_s = 0.05}});
  test::RawClient client;
  client.socket.connect(server->port());
  client.write("GET / HTTP/1.1\r\n");
  try {
    EXPECT_EQ(client.read(1), "");
  } catch (const std::runtime_error&) {
    EXPECT_EQ(errno, ECONNRESET);  // The deadline came before the server had read.
  }
}

TEST_F(Http, AnAdminPortLimitsItsOwnConnections) {
  start();
  std::list<test::RawSocket> idle(128);
  for (const test::RawSocket& socket : idle) socket.connect(server->port());
  EXPECT_THAT(get("/"), has_status(503));
}

TEST_F(Http, OnLoopbackItAnswersOnlyToNamesAndPagesThatItKnows) {
  start({.hosts = {"Ops.test"}, .origins = {"https://tools.test"}});
  EXPECT_THAT(get("/", "Host: rebound.test\r\n"), AllOf(has_status(403), HasSubstr("rebound")));
  EXPECT_THAT(get("/", "Host: ops.test:7402\r\nOrigin: https://tools.test\r\n"),
              HasSubstr("Access-Control-Allow-Origin: https://tools.test\r\n"));
  EXPECT_THAT(get("/", "Host: ops.test\r\nOrigin: https://other.test\r\n"), has_status(403));
}

TEST(HttpRules, AHostMustBeOneThatNoPageCanRebind) {
  const auto allows = [](const char* host, bool by_loopback, std::vector<std::string> hosts = {}) {
    return !net::why_forbidden({host, {}, by_loopback}, {.hosts = std::move(hosts)});
  };
  for (const char* host : {"localhost", "LOCALHOST:7401", "127.0.0.1:1", "[::1]", "[::1]:80"}) {
    EXPECT_TRUE(allows(host, true)) << host;
  }
  for (const char* host : {"a.test", "localhost.a.test", "127.0.0.1.a.test:1", "localhost:1@a.test",
                           "[a.test]", "[", "]", ":"}) {
    EXPECT_FALSE(allows(host, true)) << host;
  }
  EXPECT_TRUE(allows("a.test", false));
  EXPECT_FALSE(allows("a.test", false, {"b.test"}));
  EXPECT_TRUE(allows("a.test", true, {"*"}));
}

TEST(HttpRules, AnOriginMustBeTheServersOwnOrListed) {
  const auto allows = [](const char* host, const char* origin, bool by_tls = false,
                         std::vector<std::string> origins = {}) {
    return !net::why_forbidden({host, origin, false, by_tls}, {.origins = std::move(origins)});
  };
  EXPECT_TRUE(allows("a.test:7401", "http://A.test:7401"));
  EXPECT_TRUE(allows("a.test:443", "https://a.test", true));
  EXPECT_TRUE(allows("[::1]:1", "http://[::1]:1"));
  EXPECT_FALSE(allows("a.test", "http://a.test", true));
  for (const char* origin : {"http://a.test", "http://a.test:74011", "http://a.test.b.test:7401",
                             "ftp://a.test:7401", "null", "", "://"}) {
    EXPECT_FALSE(allows("a.test:7401", origin, false, {"https://b.test"})) << origin;
  }
  EXPECT_TRUE(allows("a.test", "https://b.test", false, {"https://b.test:443/"}));
  EXPECT_FALSE(allows("a.test", "http://b.test", false, {"https://b.test"}));
  EXPECT_TRUE(allows("a.test", "null", false, {"*"}));
  EXPECT_THROW(check_http_settings({.origins = {"b.test"}}), InputError);
  EXPECT_THROW(check_http_settings({.origins = {"https://b.test/game"}}), InputError);
  EXPECT_THROW(check_http_settings({.hosts = {"b.test:7401"}}), InputError);
}

}  // namespace
}  // namespace broadside
