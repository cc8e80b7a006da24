#pragma once

#include <cstddef>
#include <memory>

#include "server/net/tls.hpp"

struct ssl_st;  // NOLINT(readability-identifier-naming): OpenSSL's.

namespace broadside::net {

// The server's end of TLS on a non-blocking socket. Its thread must have SIGPIPE blocked.
class TlsSession {
 public:
  // After any but `done` and `ended`, the same call must be made again.
  enum class Status { done, again, await_readable, await_writable, ended };

  struct Step {
    Status status;
    std::size_t bytes = 0;
  };

  TlsSession(const Tls& tls, int descriptor);

  Step handshake();
  Step read(void* data, std::size_t size);
  Step write(const void* data, std::size_t size);

  // Whether `read` may have a result even if the socket has nothing to read.
  bool has_input() const;

  void send_close_notify();  // Does nothing if the socket's buffer is full.

  const char* failure() const { return failure_; }  // It is null unless TLS itself failed.

 private:
  Step step_of(int result, std::size_t bytes);

  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
  const char* failure_ = nullptr;
  bool has_input_ended_ = false;
};

}  // namespace broadside::net
