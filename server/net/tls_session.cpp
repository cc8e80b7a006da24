#include "server/net/tls_session.hpp"

#include <cerrno>
#include <new>

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace broadside::net {
namespace {

// Errors are kept by thread, so each call first clears those of other connections.
void clear_errors() {
  if (ERR_peek_error() != 0) ERR_clear_error();
  errno = 0;
}

}  // namespace

TlsSession::TlsSession(const Tls& tls, int descriptor)
    : ssl_(SSL_new(tls.context().get()), SSL_free) {
  if (!ssl_ || SSL_set_fd(ssl_.get(), descriptor) != 1) throw std::bad_alloc();
}

TlsSession::Step TlsSession::handshake() {
  clear_errors();
  return step_of(SSL_accept(ssl_.get()), 0);
}

// It decrypts all the records that have come, so that a backlog takes few turns of the thread.
TlsSession::Step TlsSession::read(void* data, std::size_t size) {
  if (has_input_ended_) return {Status::ended};
  Step step{Status::done};
  std::size_t total = 0;
  do {
    clear_errors();
    std::size_t bytes = 0;
    const int result =
        SSL_read_ex(ssl_.get(), static_cast<char*>(data) + total, size - total, &bytes);
    step = step_of(result, bytes);
    total += step.bytes;
  } while (step.status == Status::done && total < size && has_input());
  has_input_ended_ = step.status == Status::ended;
  return total > 0 ? Step{Status::done, total} : step;
}

bool TlsSession::has_input() const { return has_input_ended_ || SSL_has_pending(ssl_.get()) == 1; }

TlsSession::Step TlsSession::write(const void* data, std::size_t size) {
  clear_errors();
  std::size_t bytes = 0;
  const int result = SSL_write_ex(ssl_.get(), data, size, &bytes);
  return step_of(result, bytes);
}

void TlsSession::send_close_notify() {
  if (failure_ == nullptr && SSL_is_init_finished(ssl_.get()) == 1) SSL_shutdown(ssl_.get());
}

TlsSession::Step TlsSession::step_of(int result, std::size_t bytes) {
  const bool is_socket_empty = errno == EAGAIN;
  switch (SSL_get_error(ssl_.get(), result)) {
    case SSL_ERROR_NONE:
      return {Status::done, bytes};
    case SSL_ERROR_WANT_READ:  // OpenSSL also says this after a record with no data in it.
      return {is_socket_empty ? Status::await_readable : Status::again};
    case SSL_ERROR_WANT_WRITE:
      return {Status::await_writable};
    case SSL_ERROR_SSL:
      failure_ = ERR_reason_error_string(ERR_peek_last_error());
      return {Status::ended};
    default:
      return {Status::ended};
  }
}

}  // namespace broadside::net
