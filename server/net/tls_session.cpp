#include "server/net/tls_session.hpp"

#include <new>

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace broadside::net {
namespace {

// Errors are kept by thread, so each call first clears those of other connections.
void clear_errors() {
  if (ERR_peek_error() != 0) ERR_clear_error();
}

}  // namespace

// Connects OpenSSL to a session's input and output.
struct TlsSession::Bio {
  static TlsSession& session_of(BIO* bio) { return *static_cast<TlsSession*>(BIO_get_data(bio)); }

  static int read(BIO* bio, char* data, std::size_t size, std::size_t* copied) {
    TlsSession& session = session_of(bio);
    *copied = session.input_.copy(data, size);
    session.input_.remove_prefix(*copied);
    session.needs_input_ = *copied == 0;
    BIO_clear_retry_flags(bio);
    if (session.needs_input_) BIO_set_retry_read(bio);
    return session.needs_input_ ? 0 : 1;
  }

  static int write(BIO* bio, const char* data, std::size_t size, std::size_t* written) {
    TlsSession& session = session_of(bio);
    session.output_.write({data, size});
    session.has_written_ = true;
    *written = size;
    return 1;
  }

  static long control(BIO* /*bio*/, int command, long /*number*/, void* /*pointer*/) {
    return command == BIO_CTRL_FLUSH ? 1 : 0;
  }

  static BIO_METHOD* make_method() {
    BIO_METHOD* const method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "session");
    if (method == nullptr) throw std::bad_alloc();
    BIO_meth_set_read_ex(method, read);
    BIO_meth_set_write_ex(method, write);
    BIO_meth_set_ctrl(method, control);
    return method;
  }
};

TlsSession::TlsSession(const Tls& tls, SocketWriter& output)
    : ssl_(SSL_new(tls.context().get()), SSL_free), output_(output) {
  static const BIO_METHOD* const method = Bio::make_method();
  BIO* const bio = ssl_ ? BIO_new(method) : nullptr;
  if (bio == nullptr) throw std::bad_alloc();
  BIO_set_data(bio, this);
  SSL_set_bio(ssl_.get(), bio, bio);
}

void TlsSession::feed(std::string_view bytes) {
  input_ = bytes;
  needs_input_ = false;
}

bool TlsSession::has_input() const {
  return has_input_ended_ || !input_.empty() || (!needs_input_ && SSL_has_pending(ssl_.get()) == 1);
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
    has_written_ = false;
    const int result =
        SSL_read_ex(ssl_.get(), static_cast<char*>(data) + total, size - total, &bytes);
    step = step_of(result, bytes);
    total += step.bytes;
    // TLS 1.2 writes here only to refuse a renegotiation. A client could ask again without end and
    // never read the refusals, which would pile up.
    if (has_written_ && SSL_version(ssl_.get()) < TLS1_3_VERSION) step.status = Status::ended;
  } while (step.status == Status::done && total < size && has_input());
  has_input_ended_ = step.status == Status::ended;
  return total > 0 ? Step{Status::done, total} : step;
}

void TlsSession::write(std::string_view bytes) {
  clear_errors();
  std::size_t written = 0;
  const int result = SSL_write_ex(ssl_.get(), bytes.data(), bytes.size(), &written);
  if (step_of(result, written).status != Status::done) output_.close();
}

void TlsSession::send_close_notify() {
  if (failure_ == nullptr && SSL_is_init_finished(ssl_.get()) == 1) SSL_shutdown(ssl_.get());
}

TlsSession::Step TlsSession::step_of(int result, std::size_t bytes) {
  switch (SSL_get_error(ssl_.get(), result)) {
    case SSL_ERROR_NONE:
      return {Status::done, bytes};
    case SSL_ERROR_WANT_READ:  // OpenSSL also says this after a record with no data in it.
      return {needs_input_ ? Status::needs_input : Status::again};
    case SSL_ERROR_SSL:
      failure_ = ERR_reason_error_string(ERR_peek_last_error());
      return {Status::ended};
    default:
      return {Status::ended};
  }
}

}  // namespace broadside::net
