#include "server/net/tls_session.hpp"

#include <new>

#include <openssl/err.h>
#include <openssl/ssl.h>

// OpenSSL's error queue is per thread, so each call first clears the errors of other connections.
namespace broadside::net {

TlsSession::TlsSession(const Tls& tls, int descriptor)
    : ssl_(SSL_new(tls.context().get()), SSL_free) {
  if (!ssl_ || SSL_set_fd(ssl_.get(), descriptor) != 1) throw std::bad_alloc();
}

TlsSession::Step TlsSession::handshake() {
  ERR_clear_error();
  return step_of(SSL_accept(ssl_.get()), 0);
}

TlsSession::Step TlsSession::read(void* data, std::size_t size) {
  ERR_clear_error();
  std::size_t bytes = 0;
  const int result = SSL_read_ex(ssl_.get(), data, size, &bytes);
  return step_of(result, bytes);
}

TlsSession::Step TlsSession::write(const void* data, std::size_t size) {
  ERR_clear_error();
  std::size_t bytes = 0;
  const int result = SSL_write_ex(ssl_.get(), data, size, &bytes);
  return step_of(result, bytes);
}

void TlsSession::send_close_notify() {
  if (failure_ == nullptr && SSL_is_init_finished(ssl_.get()) == 1) SSL_shutdown(ssl_.get());
}

TlsSession::Step TlsSession::step_of(int result, std::size_t bytes) {
  switch (SSL_get_error(ssl_.get(), result)) {
    case SSL_ERROR_NONE:
      return {Status::done, bytes};
    case SSL_ERROR_WANT_READ:
      return {Status::await_readable};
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
