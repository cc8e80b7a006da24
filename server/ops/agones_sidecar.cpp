#include "server/ops/agones_sidecar.hpp"

#include <chrono>
#include <utility>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <poll.h>

namespace broadside {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

constexpr std::chrono::seconds answer_timeout{1};
constexpr std::size_t answer_bytes_max = 2 << 20;  // Kubernetes stores no larger object.

}  // namespace

struct SidecarConnection::Impl {
  // Between requests, a readable socket means that the other end has closed.
  bool is_connected() {
    pollfd watched{stream.socket().native_handle(), POLLIN, 0};
    return stream.socket().is_open() && ::poll(&watched, 1, 0) == 0;
  }

  // Runs one asynchronous operation to its end, since Beast's blocking calls have no timeout.
  void run(const auto& start) {
    beast::error_code result;
    start([&result](beast::error_code error, auto... /*bytes*/) { result = error; });
    context.restart();
    context.run();
    if (!result) return;
    stream.close();  // Otherwise a late response would be taken for the next one.
    throw SidecarUnreachable(result.message());
  }

  std::uint16_t port = 0;
  asio::io_context context{1};
  beast::tcp_stream stream{context};
};

SidecarConnection::SidecarConnection(std::uint16_t port) : impl_(std::make_unique<Impl>()) {
  impl_->port = port;
}

SidecarConnection::~SidecarConnection() = default;

SidecarAnswer SidecarConnection::send_request(std::string_view method, std::string_view path,
                                              std::string_view json) {
  http::request<http::string_body> request(http::string_to_verb(method), path, 11, json);
  request.set(http::field::host, "localhost:" + std::to_string(impl_->port));
  request.set(http::field::content_type, "application/json");
  request.content_length(json.size());

  beast::tcp_stream& stream = impl_->stream;
  stream.expires_after(answer_timeout);
  if (!impl_->is_connected()) {
    stream.socket().close();
    const asio::ip::tcp::endpoint sidecar(asio::ip::address_v4::loopback(), impl_->port);
    impl_->run([&](auto done) { stream.async_connect(sidecar, done); });
  }
  impl_->run([&](auto done) { http::async_write(stream, request, done); });

  beast::flat_buffer buffer(answer_bytes_max);
  http::response_parser<http::string_body> parser;
  parser.body_limit(answer_bytes_max);
  while (!parser.is_done()) {
    impl_->run([&](auto done) { http::async_read_some(stream, buffer, parser, done); });
  }
  if (!parser.keep_alive()) stream.close();
  return {parser.get().result_int(), std::move(parser.get().body())};
}

}  // namespace broadside
