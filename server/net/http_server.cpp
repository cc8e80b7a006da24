#include "server/net/http_server.hpp"

#include <atomic>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>

#include "server/net/http_rules.hpp"
#include "server/net/listener.hpp"
#include "server/net/task_pool.hpp"
#include "server/net/websocket.hpp"

namespace broadside {
namespace {

namespace asio = net::asio;
namespace beast = net::beast;
namespace http = net::http;
using net::AcceptedSocket;

// With two threads, one slow request does not delay a health check.
constexpr unsigned handler_threads = 2;
using net::with_error;
using Parser = http::request_parser<http::empty_body>;
using Request = Parser::value_type;

// Browsers send every cookie of "localhost" to each of its ports.
constexpr std::uint32_t head_bytes_max = 16 * 1024;

// A response's timeout is the handshake timeout, plus one second for each this many bytes.
constexpr double slowest_bytes_per_s = 16 * 1024;

constexpr NetLimits admin_limits{.connections = 128, .connections_per_address = 32};

HttpResponse refusal(unsigned status, const std::string& cause) {
  return {.status = status, .body = cause + "\n"};
}

std::optional<HttpResponse> refusal_of_read_error(net::error_code error) {
  if (error == http::error::header_limit || error == http::error::buffer_overflow) {
    return refusal(431, "a request may have at most " + std::to_string(head_bytes_max) + " bytes");
  }
  const bool has_gone = error == http::error::end_of_stream ||
                        error.category() != make_error_code(http::error::bad_method).category();
  if (has_gone) return std::nullopt;
  return refusal(400, "the request is not valid HTTP: " + error.message());
}

std::optional<std::string_view> origin_of(const Request& request) {
  const auto found = request.find(http::field::origin);
  if (found == request.end()) return std::nullopt;
  return found->value();
}

// Returns nothing if no header shows that the request came through a proxy.
std::optional<net::Forwarding> forwarding_of(const Request& request) {
  std::optional<net::Forwarding> forwarding;
  for (const auto& header : request) {
    if (!net::is_forwarding_header(header.name_string())) continue;
    if (!forwarding) forwarding.emplace();
    forwarding->add(header.name_string(), header.value());
  }
  return forwarding;
}

const HttpSettings& checked(const HttpSettings& settings) {
  check_http_settings(settings);
  return settings;
}

}  // namespace

class HttpServer::Impl {
 public:
  Impl(const HttpSettings& settings, HttpHandler handler,
       const std::optional<GamePortContext>& game, Log& log)
      : settings_(checked(settings)),
        proxies_(settings.trusted_proxies),
        handler_(std::move(handler)),
        game_(game),
        log_(log),
        handlers_(handler_threads),
        listener_(settings.listen,
                  {game ? game->limiter : own_limiter_, game ? game->meter : no_meter_,
                   game ? game->tls : nullptr, log,
                   [this](AcceptedSocket& client) { return serve(client); }, proxies_}) {}

  // The listener stops first, because its connections wait for the handler threads.
  ~Impl() {  // NOLINT(bugprone-exception-escape)
    stopping_ = true;
    listener_.stop();
    handlers_.stop();
  }

  const net::tcp::endpoint& endpoint() const { return listener_.endpoint(); }

 private:
  asio::awaitable<void> serve(AcceptedSocket& client) {
    beast::flat_buffer input(head_bytes_max);
    for (bool keeps_alive = true; keeps_alive;) {
      keeps_alive = co_await serve_request(client, input);
      if (keeps_alive) client.set_timeout(from_seconds(settings_.listen.handshake_s));
    }
  }

  // Returns whether another request may follow.
  asio::awaitable<bool> serve_request(AcceptedSocket& client, beast::flat_buffer& input) {
    Parser parser;
    parser.header_limit(head_bytes_max);
    parser.body_limit(std::numeric_limits<std::uint64_t>::max());  // No body is ever read.
    const auto [error, size] =
        co_await http::async_read_header(client.stream, input, parser, with_error);
    const Request& request = parser.get();
    if (!error && game_ && !count_client(client, request)) co_return false;
    const std::optional<net::Target> target = net::parse_target(request.target());
    std::optional<HttpResponse> response =
        error ? refusal_of_read_error(error) : refusal_of(client, parser, target, input.size());
    if (response) co_await send(client, request, *response, false);
    if (response || error) co_return false;

    if (is_for_websocket(target->request)) {
      const auto connection = std::make_shared<net::WebSocketConnection>(client, *game_);
      const bool accepted = co_await connection->accept(request);
      if (accepted) co_await connection->run();
      co_return false;
    }
    response = co_await call_handler(client, target->request);
    if (const auto origin = origin_of(request)) {
      response->headers.emplace_back("Access-Control-Allow-Origin", *origin);
    }
    if (!settings_.origins.empty()) response->headers.emplace_back("Vary", "Origin");
    const bool sent = co_await send(client, request, *response, request.keep_alive());
    co_return sent ? request.keep_alive() : false;
  }

  // Counts the connection toward the limit of the client that this request is from: a proxy may use
  // one connection for several. Returns false if it had to close the connection.
  bool count_client(AcceptedSocket& client, const Request& request) const {
    const IpAddress peer = net::ip_of(client.peer);
    const std::optional<net::Forwarding> forwarding = forwarding_of(request);
    if (!forwarding && !proxies_.contains(peer)) return true;
    client.forwarded_for.reset();
    if (forwarding) client.forwarded_for = proxies_.client_behind(peer, *forwarding);
    client.slot.reset();
    client.slot = game_->limiter.enter(client.forwarded_for.value_or(peer),
                                       forwarding ? Route::forwarded : Route::direct);
    if (!client.slot) {
      client.stream.close();
      return false;
    }
    if (!client.slot->is_admitted()) client.shorten_timeout(net::linger);
    return true;
  }

  bool is_for_websocket(const HttpRequest& call) const {
    return game_ && call.path == websocket_path;
  }

  std::optional<HttpResponse> refusal_of(const AcceptedSocket& client, const Parser& parser,
                                         const std::optional<net::Target>& target,
                                         std::size_t bytes_after) const {
    const Request& request = parser.get();
    // RFC 9112, section 3.2.2: the host in an absolute target takes the place of the header.
    std::string_view host = request[http::field::host];
    if (target && !target->authority.empty()) host = target->authority;
    const net::RequestSource source{host, origin_of(request), is_loopback(net::ip_of(client.local)),
                                    game_ && game_->tls != nullptr};
    if (request.count(http::field::host) > 1 || request.count(http::field::origin) > 1) {
      return refusal(400, "a request may have only one Host and one Origin");
    }
    if (request.version() >= 11 && request.count(http::field::host) == 0) {
      return refusal(400, "an HTTP/1.1 request must have a Host");
    }
    if (const auto cause = net::why_forbidden(source, settings_)) {
      return refusal(403, *cause);
    }
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      return HttpResponse{
          .status = 405, .body = "use GET or HEAD\n", .headers = {{"Allow", "GET, HEAD"}}};
    }
    if (!parser.is_done()) return refusal(400, "a request must not have a body");
    if (!target) return refusal(400, "the path or the query is malformed");
    if (is_for_websocket(target->request)) return refusal_of_upgrade(request, bytes_after);
    if (!client.slot->is_admitted()) return refusal(503, "too many connections; try again later");
    return std::nullopt;
  }

  // A connection over the limit is still upgraded, because a page cannot read why a handshake
  // failed.
  static std::optional<HttpResponse> refusal_of_upgrade(const Request& request,
                                                        std::size_t bytes_after) {
    if (!net::websocket::is_upgrade(request)) {
      return HttpResponse{.status = 426,
                          .body = "open this as a WebSocket\n",
                          .headers = {{"Upgrade", "websocket"}}};
    }
    if (bytes_after > 0) return refusal(400, "wait for the handshake's response before sending");
    return std::nullopt;
  }

  // The connection keeps its slot until the handler is done, which bounds the handlers' queue.
  asio::awaitable<HttpResponse> call_handler(AcceptedSocket& client, const HttpRequest& call) {
    client.deadline = Instant::max();
    HttpResponse response;
    asio::steady_timer answered(client.stream.get_executor(), Instant::max());
    handlers_.run_at(Instant(), [&, executor = answered.get_executor()] {
      response = answer(call);
      asio::post(executor, [&answered] { answered.cancel(); });
    });
    co_await answered.async_wait(with_error);
    co_return response;
  }

  HttpResponse answer(const HttpRequest& call) const {
    if (stopping_) return refusal(503, "the server is stopping");
    std::string fault = "its status or one of its headers is malformed";
    try {
      HttpResponse response = handler_(call);
      if (net::is_sendable(response)) return response;
    } catch (const std::exception& exception) {
      fault = printable(exception.what());
    }
    log_.write(LogLevel::error, {}, "cannot answer " + in_quotes(call.path) + ": " + fault);
    return refusal(500, "the server failed to answer; its log says why");
  }

  asio::awaitable<bool> send(AcceptedSocket& client, const Request& request,
                             const HttpResponse& response, bool keeps_alive) const {
    const std::string head = net::head_of(
        response, http::obsolete_reason(http::int_to_status(response.status)), keeps_alive);
    std::string_view body = response.body;
    if (request.method() == http::verb::head || !net::has_body(response.status)) body = {};
    if (client.slot->is_admitted()) {
      client.set_timeout(from_seconds(settings_.listen.handshake_s +
                                      static_cast<double>(body.size()) / slowest_bytes_per_s));
    }
    bool sent = co_await client.stream.write_all(head);
    if (sent) sent = co_await client.stream.write_all(body);
    co_return sent;
  }

  const HttpSettings settings_;
  const net::TrustedProxies proxies_;
  const HttpHandler handler_;
  const std::optional<GamePortContext> game_;
  Log& log_;
  ConnectionLimiter own_limiter_{admin_limits};
  Meter no_meter_;
  std::atomic<bool> stopping_ = false;
  TaskPool handlers_;
  net::Listener listener_;
};

HttpServer::HttpServer(const HttpSettings& settings, HttpHandler handler, Log& log)
    : impl_(std::make_unique<Impl>(settings, std::move(handler), std::nullopt, log)) {}

HttpServer::HttpServer(const HttpSettings& settings, HttpHandler handler,
                       const GamePortContext& game, Log& log)
    : impl_(std::make_unique<Impl>(settings, std::move(handler), game, log)) {}

HttpServer::~HttpServer() = default;

std::uint16_t HttpServer::port() const { return impl_->endpoint().port(); }
std::string HttpServer::address() const { return net::to_text(impl_->endpoint()); }

}  // namespace broadside
