#include "server/net/http_post.hpp"

#include <stdexcept>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/url/parse.hpp>

#include "broadside/input_error.hpp"

namespace broadside {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
namespace urls = boost::urls;
using asio::use_awaitable;
using asio::ip::tcp;
using Request = http::request<http::string_body>;

// Only the header of the response is read.
template <class Stream>
asio::awaitable<unsigned> exchange(Stream& stream, Request& request) {
  co_await http::async_write(stream, request, use_awaitable);
  boost::beast::flat_buffer buffer;
  unsigned status = 100;
  while (status / 100 == 1) {
    http::response_parser<http::string_body> parser;
    parser.skip(true);
    parser.header_limit(64 << 10);
    co_await http::async_read_header(stream, buffer, parser, use_awaitable);
    status = parser.get().result_int();
  }
  co_return status;
}

asio::awaitable<unsigned> post_to(const HttpPost::Destination& destination, Request& request) {
  const auto executor = co_await asio::this_coro::executor;
  tcp::resolver resolver(executor);
  const auto endpoints =
      co_await resolver.async_resolve(destination.host, destination.port, use_awaitable);
  tcp::socket socket(executor);
  co_await asio::async_connect(socket, endpoints, use_awaitable);
  socket.set_option(tcp::no_delay(true));
  if (!destination.uses_tls) co_return co_await exchange(socket, request);

  asio::ssl::context tls(asio::ssl::context::tls_client);
  SSL_CTX_set_min_proto_version(tls.native_handle(), TLS1_2_VERSION);
  tls.set_default_verify_paths();
  tls.set_verify_mode(asio::ssl::verify_peer);
  asio::ssl::stream<tcp::socket&> stream(socket, tls);
  stream.set_verify_callback(asio::ssl::host_name_verification(destination.host));
  if (destination.has_host_name) {
    std::string name = destination.host;
    SSL_ctrl(stream.native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
             name.data());
  }
  co_await stream.async_handshake(asio::ssl::stream_base::client, use_awaitable);
  co_return co_await exchange(stream, request);
}

}  // namespace

HttpPost::HttpPost(const std::string& url) {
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
  const bool uses_tls = scheme == urls::scheme::https;
  const std::string default_port = uses_tls ? "443" : "80";
  const std::string target(parsed->encoded_target());
  destination_ = {.uses_tls = uses_tls,
                  .has_host_name = parsed->host_type() == urls::host_type::name,
                  .host = parsed->host_address(),
                  .port = parsed->has_port() ? std::string(parsed->port()) : default_port,
                  .host_header = std::string(parsed->encoded_host_and_port()),
                  .target = target.starts_with('/') ? target : '/' + target};
}

unsigned HttpPost::send(const Headers& headers, const std::string& body) const {
  Request request(http::verb::post, destination_.target, 11, body);
  request.set(http::field::host, destination_.host_header);
  request.set(http::field::user_agent, "broadside");
  for (const auto& [name, value] : headers) request.set(name, value);
  request.keep_alive(false);
  request.prepare_payload();

  unsigned status = 0;
  asio::io_context context;
  asio::co_spawn(context, post_to(destination_, request),
                 [&status](const std::exception_ptr& error, unsigned answer) {
                   if (error) std::rethrow_exception(error);
                   status = answer;
                 });
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(timeout_s);
  try {
    while (!context.stopped()) {
      if (is_cancelled_) throw std::runtime_error("the server is stopping");
      if (std::chrono::steady_clock::now() > deadline) {
        throw std::runtime_error(destination_.host_header + ": the request timed out");
      }
      context.run_for(std::chrono::milliseconds(50));
    }
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(destination_.host_header + ": " + error.code().message());
  }
  return status;
}

}  // namespace broadside
