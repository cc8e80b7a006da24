#include "server/ops/agones_sidecar.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <fmt/core.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace broadside {
namespace {

namespace http = boost::beast::http;
using Parser = http::response_parser<http::string_body>;

constexpr std::chrono::seconds answer_timeout{1};
constexpr std::size_t answer_bytes_max = 2 << 20;  // Kubernetes stores no larger object.

[[noreturn]] void throw_errno() {
  throw SidecarUnreachable(std::generic_category().message(errno));
}

// Whether a call that failed on a non-blocking socket is only to be made again.
bool is_transient(int error) { return error == EAGAIN || error == EINTR; }

// Between requests, anything to read means that the other end has closed.
bool is_open(int socket) {
  pollfd watched{socket, POLLIN, 0};
  return socket >= 0 && ::poll(&watched, 1, 0) == 0;
}

// Takes from the bytes what the parser can use.
void feed(Parser& parser, std::string& bytes) {
  boost::beast::error_code error;
  while (!error && !bytes.empty() && !parser.is_done()) {
    bytes.erase(0, parser.put(boost::asio::const_buffer(bytes.data(), bytes.size()), error));
  }
  if (error && error != http::error::need_more) throw SidecarUnreachable(error.message());
}

}  // namespace

SidecarConnection::~SidecarConnection() { close(); }

SidecarAnswer SidecarConnection::send_request(std::string_view method, std::string_view path,
                                              std::string_view json) {
  const Instant deadline = Instant::clock::now() + answer_timeout;
  try {
    if (!is_open(socket_)) connect();
    send(fmt::format("{} {} HTTP/1.1\r\nHost: localhost:{}\r\nContent-Type: application/json\r\n"
                     "Content-Length: {}\r\n\r\n{}",
                     method, path, port_, json.size(), json),
         deadline);
    return receive(deadline);
  } catch (const SidecarUnreachable&) {
    close();  // Or a late answer would be taken for the next.
    throw;
  }
}

void SidecarConnection::connect() {
  close();
  socket_ = ::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (socket_ < 0) throw_errno();
  const sockaddr_in address{AF_INET, htons(port_), {htonl(INADDR_LOOPBACK)}};
  const int result =
      ::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address);
  if (result < 0 && errno != EINPROGRESS) throw_errno();
}

void SidecarConnection::send(std::string_view bytes, Instant deadline) const {
  while (!bytes.empty()) {
    wait_for(POLLOUT, deadline);
    const ssize_t sent = ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && !is_transient(errno)) throw_errno();
    if (sent > 0) bytes.remove_prefix(sent);
  }
}

SidecarAnswer SidecarConnection::receive(Instant deadline) {
  Parser parser;
  parser.body_limit(answer_bytes_max);
  std::string unparsed;
  std::array<char, 4096> piece{};
  while (!parser.is_done()) {
    wait_for(POLLIN, deadline);
    const ssize_t size = ::recv(socket_, piece.data(), piece.size(), 0);
    if (size > 0) {
      feed(parser, unparsed.append(piece.data(), size));
      if (unparsed.size() > answer_bytes_max) throw SidecarUnreachable("its answer is too long");
    } else if (size == 0) {
      if (!parser.is_header_done() || !parser.need_eof()) throw SidecarUnreachable("it hung up");
      break;
    } else if (!is_transient(errno)) {
      throw_errno();
    }
  }
  if (!parser.keep_alive()) close();
  return {parser.get().result_int(), std::move(parser.get().body())};
}

void SidecarConnection::wait_for(short events, Instant deadline) const {
  pollfd watched{socket_, events, 0};
  while (true) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - Instant::clock::now());
    if (left.count() <= 0) throw SidecarUnreachable("no answer came in time");
    if (::poll(&watched, 1, static_cast<int>(left.count())) > 0) return;
  }
}

void SidecarConnection::close() {
  if (socket_ >= 0) ::close(socket_);
  socket_ = -1;
}

}  // namespace broadside
