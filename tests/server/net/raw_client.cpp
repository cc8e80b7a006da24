#include "tests/server/net/raw_client.hpp"

#include <csignal>
#include <stdexcept>

#include <openssl/pem.h>
#include <sys/socket.h>

#include "tests/server/net/echo_service.hpp"

namespace broadside::test {
namespace {

template <class Write>
std::string pem_from(Write write) {
  const std::shared_ptr<BIO> memory(BIO_new(BIO_s_mem()), BIO_free);
  write(memory.get());
  char* text = nullptr;
  const long size = BIO_get_mem_data(memory.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

}  // namespace

Credentials::Credentials(const std::string& name, long valid_from_s, long valid_until_s) {
  const std::shared_ptr<EVP_PKEY> pair(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const std::shared_ptr<X509> own(X509_new(), X509_free);
  X509_NAME* const subject = X509_get_subject_name(own.get());
  const auto* const letters = reinterpret_cast<const unsigned char*>(name.c_str());
  X509_NAME_add_entry_by_txt(subject, "CN", MBSTRING_ASC, letters, -1, -1, 0);
  X509_set_issuer_name(own.get(), subject);
  X509_gmtime_adj(X509_getm_notBefore(own.get()), valid_from_s);
  X509_gmtime_adj(X509_getm_notAfter(own.get()), valid_until_s);
  X509_set_pubkey(own.get(), pair.get());
  X509_sign(own.get(), pair.get(), EVP_sha256());
  certificate = pem_from([&](BIO* out) { PEM_write_bio_X509(out, own.get()); });
  const auto key_under = [&](const EVP_CIPHER* cipher) {
    return pem_from([&](BIO* out) {
      PEM_write_bio_PrivateKey(out, pair.get(), cipher, letters, static_cast<int>(name.size()),
                               nullptr, nullptr);
    });
  };
  key = key_under(nullptr);
  locked_key = key_under(EVP_aes_128_cbc());
}

std::optional<std::string> RawClient::begin_tls(int version_max) {
  // SIGPIPE is blocked only on this thread, so a server that raised it would still fail the test.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  const std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  SSL_CTX_set_security_level(context.get(), 0);
  SSL_CTX_set_min_proto_version(context.get(), TLS1_VERSION);
  SSL_CTX_set_max_proto_version(context.get(), version_max);
  ssl_.reset(SSL_new(context.get()), SSL_free);
  SSL_set_fd(ssl_.get(), socket.descriptor());
  if (SSL_connect(ssl_.get()) != 1) return std::nullopt;
  std::array<char, 64> name{};
  X509_NAME_get_text_by_NID(X509_get_subject_name(SSL_get0_peer_certificate(ssl_.get())),
                            NID_commonName, name.data(), name.size());
  return name.data();
}

void RawClient::renegotiate() {
  SSL_set0_rbio(ssl_.get(), BIO_new(BIO_s_mem()));
  SSL_renegotiate(ssl_.get());
  SSL_do_handshake(ssl_.get());
}

void RawClient::write(std::string_view bytes) {
  if (!ssl_) return socket.write(bytes);
  if (SSL_write(ssl_.get(), bytes.data(), static_cast<int>(bytes.size())) <= 0) {
    throw std::runtime_error("cannot write through TLS");
  }
}

std::string RawClient::read(std::size_t size) {
  std::string bytes(size, '\0');
  std::size_t filled = 0;
  while (filled < size) {
    const ssize_t got = ssl_ ? SSL_read(ssl_.get(), &bytes[filled], static_cast<int>(size - filled))
                             : recv(socket.descriptor(), &bytes[filled], size - filled, 0);
    if (got < 0) throw std::runtime_error("cannot read");
    if (got == 0) break;
    filled += got;
  }
  return bytes.substr(0, filled);
}

std::string RawClient::read_http_head() {
  std::string head;
  while (!head.ends_with("\r\n\r\n")) {
    const std::string byte = read(1);
    if (byte.empty()) break;
    head += byte;
  }
  return head;
}

std::string RawClient::upgrade(const std::string& headers) {
  write(
      "GET /ws HTTP/1.1\r\nUpgrade: websocket\r\nConnection: keep-alive, Upgrade\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
      headers + "\r\n");
  is_upgraded_ = true;
  return read_http_head();
}

std::string RawClient::websocket_frame(unsigned first_byte, std::string_view payload) {
  constexpr std::string_view mask = "mask";
  std::string frame(1, static_cast<char>(first_byte));
  const std::size_t size = payload.size();
  frame += static_cast<char>(0x80 | (size < 126 ? size : size < 65536 ? 126 : 127));
  for (int byte = size < 126 ? 0 : size < 65536 ? 2 : 8; byte-- > 0;) {
    frame += static_cast<char>(size >> (8 * byte));
  }
  frame += mask;
  for (std::size_t at = 0; at < size; ++at) frame += static_cast<char>(payload[at] ^ mask[at % 4]);
  return frame;
}

std::string RawClient::encoded(std::string_view message) const {
  return is_upgraded_ ? websocket_frame(0x82, message) : framed(message);
}

std::optional<std::string> RawClient::receive() {
  return is_upgraded_ ? receive_websocket() : receive_framed();
}

std::vector<std::string> RawClient::receive_all() {
  std::vector<std::string> messages;
  while (const auto message = receive()) messages.push_back(*message);
  return messages;
}

std::optional<std::string> RawClient::receive_framed() {
  std::size_t size = 0;
  for (int shift = 0;; shift += 7) {
    const std::string byte = read(1);
    if (byte.empty()) return std::nullopt;
    size |= static_cast<std::size_t>(byte[0] & 0x7f) << shift;
    if ((byte[0] & 0x80) == 0) return read(size);
  }
}

std::optional<std::string> RawClient::receive_websocket() {
  for (;;) {
    const std::size_t first_byte = read_big_endian(1);
    if (first_byte == 0) return std::nullopt;
    std::size_t size = read_big_endian(1);
    if (size >= 126) size = read_big_endian(size == 126 ? 2 : 8);
    if (first_byte == 0x82) return read(size);
    if (first_byte == 0x88) {
      close_code = static_cast<int>(read_big_endian(size));
      return std::nullopt;
    }
    if (first_byte == 0x89) {
      write(websocket_frame(0x8a, read(size)));
      continue;
    }
    if (first_byte != 0x8a) throw std::runtime_error("a frame is no whole binary message");
    pongs.push_back(read(size));
  }
}

std::size_t RawClient::read_big_endian(std::size_t bytes) {
  std::size_t number = 0;
  for (const char byte : read(bytes)) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace broadside::test
