#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "server/net/socket_writer.hpp"
#include "server/net/tls.hpp"

struct ssl_st;  // NOLINT(readability-identifier-naming): OpenSSL's.

namespace broadside::net {

// The server's end of TLS. It is given what the socket receives, and it never blocks.
class TlsSession {
 public:
  // After `again` or `needs_input`, the same call must be made again.
  enum class Status { done, again, needs_input, ended };

  struct Step {
    Status status;
    std::size_t bytes = 0;
  };

  TlsSession(const Tls& tls, SocketWriter& output);
  TlsSession(const TlsSession&) = delete;
  TlsSession& operator=(const TlsSession&) = delete;

  // Call it only while `has_input` is false. The bytes must last until it is false again.
  void feed(std::string_view bytes);

  // Whether `read` may have a result without more input.
  bool has_input() const;

  Step handshake();
  Step read(void* data, std::size_t size);
  void write(std::string_view bytes);
  void send_close_notify();

  const char* failure() const { return failure_; }  // It is null unless TLS itself failed.

 private:
  struct Bio;

  Step step_of(int result, std::size_t bytes);

  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
  SocketWriter& output_;
  std::string_view input_;
  const char* failure_ = nullptr;
  bool needs_input_ = false;
  bool has_input_ended_ = false;
  bool has_written_ = false;  // Whether OpenSSL wrote during the last SSL_read_ex.
};

}  // namespace broadside::net
