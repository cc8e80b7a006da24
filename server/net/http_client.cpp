#include "server/net/http_client.hpp"

#include <atomic>
#include <chrono>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/url.hpp>
#include <poll.h>

#include "broadside/input_error.hpp"
#include "server/base/environment.hpp"

namespace broadside {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace urls = boost::urls;
using asio::ip::tcp;
using boost::system::error_code;
using Request = http::request<http::string_body>;

constexpr std::uint32_t head_bytes_max = 64 << 10;

urls::url parse_http_url(const std::string& url) {
  const auto parsed = urls::parse_uri(url);
  const urls::scheme scheme = parsed ? parsed->scheme_id() : urls::scheme::none;
  if ((scheme != urls::scheme::http && scheme != urls::scheme::https) ||
      parsed->encoded_host().empty() || (parsed->has_port() && parsed->port_number() == 0)) {
    throw InputError("this is not an http or https URL; give one like https://example.com/results");
  }
  if (parsed->has_userinfo()) {
    throw InputError(
        "a user or a password in the URL would not be sent; check the signature instead, or put a "
        "key in the query");
  }
  return *parsed;
}

}  // namespace

struct HttpClient::Impl {
  // Runs one asynchronous operation to its end, since Beast's blocking calls have no timeout.
  void run(const auto& start) {
    error_code result;
    start([&result](error_code error, auto... /*results*/) { result = error; });
    context.restart();
    while (!context.stopped()) {
      if (is_cancelled) fail("the server is stopping");
      if (Instant::clock::now() > deadline) fail(host + ": the request timed out");
      context.run_for(std::chrono::milliseconds(50));
    }
    if (result) fail(host + ": " + result.message());
  }

  // The connection is closed, so that a late response is not taken for the next one.
  [[noreturn]] void fail(const std::string& cause) {
    socket.close();
    context.run();  // The aborted operation refers to the callers' variables.
    throw HttpFailure(cause);
  }

  // Between requests, a readable socket means that the other end has closed.
  void connect() {
    pollfd watched{socket.native_handle(), POLLIN, 0};
    if (socket.is_open() && ::poll(&watched, 1, 0) == 0) return;
    const std::string port = url.has_port() ? std::string(url.port()) : uses_tls ? "443" : "80";
    tcp::resolver resolver(context);
    tcp::resolver::results_type endpoints;
    run([&](auto done) {
      resolver.async_resolve(url.host_address(), port, [&, done](error_code error, auto found) {
        endpoints = std::move(found);
        done(error);
      });
    });
    run([&](auto done) { asio::async_connect(socket, endpoints, done); });
    error_code ignored;  // If the other end has already closed, the write reports it.
    socket.set_option(tcp::no_delay(true), ignored);
  }

  HttpResponse exchange(auto& stream, Request& request) {
    run([&](auto done) { http::async_write(stream, request, done); });
    boost::beast::flat_buffer buffer(head_bytes_max + settings.body_bytes_max);
    for (;;) {
      http::response_parser<http::string_body> parser;
      parser.header_limit(head_bytes_max);
      parser.body_limit(settings.body_bytes_max);
      parser.skip(settings.body_bytes_max == 0);
      while (!parser.is_done()) {
        run([&](auto done) { http::async_read_some(stream, buffer, parser, done); });
      }
      if (parser.get().result_int() / 100 == 1) continue;
      if (!request.keep_alive() || !parser.keep_alive()) socket.close();
      return {.status = parser.get().result_int(), .body = std::move(parser.get().body())};
    }
  }

  HttpResponse exchange_over_tls(Request& request) {
    asio::ssl::context tls(asio::ssl::context::tls_client);
    SSL_CTX_set_min_proto_version(tls.native_handle(), TLS1_2_VERSION);
    tls.set_default_verify_paths();
    tls.set_verify_mode(asio::ssl::verify_peer);
    asio::ssl::stream<tcp::socket&> stream(socket, tls);
    std::string name = url.host_address();
    stream.set_verify_callback(asio::ssl::host_name_verification(name));
    if (url.host_type() == urls::host_type::name) {
      SSL_ctrl(stream.native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
               name.data());
    }
    run([&](auto done) { stream.async_handshake(asio::ssl::stream_base::client, done); });
    return exchange(stream, request);
  }

  const urls::url url;
  const HttpClientSettings settings;
  const std::string host{url.encoded_host_and_port()};
  const bool uses_tls = url.scheme_id() == urls::scheme::https;
  std::atomic<bool> is_cancelled = false;
  Instant deadline;
  asio::io_context context{1};
  tcp::socket socket{context};
};

HttpClient::HttpClient(const std::string& url, const HttpClientSettings& settings)
    : impl_(new Impl{parse_http_url(url), settings}) {}

HttpClient::~HttpClient() = default;

HttpResponse HttpClient::send(std::string_view method, std::string_view target,
                              std::string_view json, const Headers& headers) {
  std::string path =
      target.empty() ? std::string(impl_->url.encoded_target()) : std::string(target);
  if (!path.starts_with('/')) path.insert(path.begin(), '/');
  Request request(http::string_to_verb(method), path, 11, json);
  request.set(http::field::host, impl_->host);
  request.set(http::field::user_agent, "broadside");
  request.set(http::field::content_type, "application/json");
  for (const auto& [name, value] : headers) request.set(name, value);
  request.keep_alive(impl_->settings.body_bytes_max > 0 && !impl_->uses_tls);
  request.content_length(json.size());

  impl_->deadline = Instant::clock::now() + from_seconds(impl_->settings.timeout_s);
  impl_->connect();
  return impl_->uses_tls ? impl_->exchange_over_tls(request)
                         : impl_->exchange(impl_->socket, request);
}

void HttpClient::cancel() { impl_->is_cancelled = true; }

}  // namespace broadside
