#include "tests/support/raw_socket.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace broadside::test {
namespace {

template <class Result>
Result checked(Result result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

template <class Value>
void set_option(int descriptor, int option, Value value) {
  checked(setsockopt(descriptor, SOL_SOCKET, option, &value, sizeof value), "setsockopt");
}

sockaddr_in loopback(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

}  // namespace

RawSocket::RawSocket()
    : descriptor_(checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")) {
  set_option(descriptor_, SO_RCVTIMEO, timeval{timeout_s, 0});
  set_option(descriptor_, SO_SNDTIMEO, timeval{timeout_s, 0});
}

RawSocket::~RawSocket() { close(descriptor_); }

void RawSocket::shrink_receive_buffer() const { set_option(descriptor_, SO_RCVBUF, 4096); }

void RawSocket::connect(std::uint16_t port) const {
  const sockaddr_in address = loopback(port);
  checked(::connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address),
          "connect");
}

void RawSocket::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        checked(send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL), "send"));
  }
}

void RawSocket::stop_writing() const { checked(shutdown(descriptor_, SHUT_WR), "shutdown"); }

std::string RawSocket::read() const {
  std::array<char, 16384> buffer{};
  const ssize_t size = checked(recv(descriptor_, buffer.data(), buffer.size(), 0), "recv");
  return {buffer.data(), static_cast<std::size_t>(size)};
}

std::string RawSocket::read_to_end() const {
  std::string all;
  for (std::string bytes = read(); !bytes.empty(); bytes = read()) all += bytes;
  return all;
}

std::uint16_t RawSocket::hold_port() const {
  sockaddr_in address = loopback(0);
  socklen_t size = sizeof address;
  checked(bind(descriptor_, reinterpret_cast<const sockaddr*>(&address), size), "bind");
  checked(getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
  return ntohs(address.sin_port);
}

}  // namespace broadside::test
