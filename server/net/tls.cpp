#include "server/net/tls.hpp"

#include <ctime>
#include <new>
#include <stdexcept>
#include <string>

#include <fmt/chrono.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include "common/read_file.hpp"

namespace broadside {
namespace {

constexpr std::size_t pem_bytes_max = std::size_t{1} << 20;

// A certificate that was just issued may come from a machine whose clock is ahead.
constexpr std::time_t clock_leeway_s = 300;

std::string last_reason() {
  const char* const reason = ERR_reason_error_string(ERR_peek_last_error());
  return reason != nullptr ? reason : "no reason given";
}

// Reads the objects of a PEM file in order.
class PemFile {
 public:
  explicit PemFile(const std::filesystem::path& file) : text_(read_file(file, pem_bytes_max)) {
    if (text_.starts_with('\x30') && text_.find("-----BEGIN") == std::string::npos) {
      refuse_file(file, "looks like DER or PKCS #12; convert it to PEM with openssl");
    }
    text_ = decode_text(std::move(text_), file);
    input_.reset(BIO_new_mem_buf(text_.data(), static_cast<int>(text_.size())));
    if (!input_) throw std::bad_alloc();
  }

  bool is_encrypted() const { return text_.find("ENCRYPTED") != std::string::npos; }

  std::shared_ptr<X509> next_certificate() {
    return {PEM_read_bio_X509(input_.get(), nullptr, no_passphrase, nullptr), X509_free};
  }

  std::shared_ptr<EVP_PKEY> next_key() {
    return {PEM_read_bio_PrivateKey(input_.get(), nullptr, no_passphrase, nullptr), EVP_PKEY_free};
  }

 private:
  // By default OpenSSL would block on a prompt at the terminal.
  static int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) {
    return -1;
  }

  std::string text_;
  std::unique_ptr<BIO, decltype(&BIO_free)> input_{nullptr, BIO_free};
};

std::string to_text(const ASN1_TIME* time) {
  std::tm parts{};
  ASN1_TIME_to_tm(time, &parts);
  return fmt::format("{:%F %T} UTC", parts);
}

// Only the server's own certificate is checked. A client may find another path around an expired
// issuer.
void check_dates(const X509* certificate, const std::filesystem::path& file) {
  if (const ASN1_TIME* const end = X509_get0_notAfter(certificate);
      X509_cmp_current_time(end) < 0) {
    refuse_file(file, "has a certificate that expired at " + to_text(end) + "; renew it");
  }
  const ASN1_TIME* const start = X509_get0_notBefore(certificate);
  if (std::time_t soon = std::time(nullptr) + clock_leeway_s; X509_cmp_time(start, &soon) > 0) {
    refuse_file(file, "has a certificate that is not valid until " + to_text(start) +
                          "; check this machine's clock");
  }
}

void use_certificates(SSL_CTX* context, const std::filesystem::path& file) {
  PemFile pem(file);
  const auto own = pem.next_certificate();
  if (!own) {
    refuse_file(file, "holds no certificate; give a PEM file with a whole BEGIN CERTIFICATE block");
  }
  check_dates(own.get(), file);
  bool usable = SSL_CTX_use_certificate(context, own.get()) == 1;
  while (usable) {
    const auto issuer = pem.next_certificate();
    if (!issuer) break;
    usable = SSL_CTX_add1_chain_cert(context, issuer.get()) == 1;
  }
  if (!usable) {
    refuse_file(file, "has a certificate that cannot be used (" + last_reason() +
                          "); have a new one issued");
  }
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) {
    refuse_file(file, "has a certificate that is damaged or cut off; copy the file again");
  }
}

void use_key(SSL_CTX* context, const TlsFiles& files) {
  PemFile pem(files.key);
  const auto key = pem.next_key();
  if (!key && pem.is_encrypted()) {
    refuse_file(files.key, "is locked by a passphrase; remove it with `openssl pkey`");
  }
  if (!key) {
    refuse_file(files.key,
                "holds no private key; give a PEM file with a whole BEGIN PRIVATE KEY block");
  }
  if (X509_check_private_key(SSL_CTX_get0_certificate(context), key.get()) != 1 ||
      SSL_CTX_use_PrivateKey(context, key.get()) != 1) {
    refuse_file(files.key, "is not the key of the first certificate in " +
                               files.certificate.string() + "; give two that belong together");
  }
}

std::shared_ptr<SSL_CTX> load(const TlsFiles& files) {
  ERR_clear_error();
  std::shared_ptr<SSL_CTX> owner(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX* const context = owner.get();
  if (context == nullptr) throw std::runtime_error("OpenSSL cannot start: " + last_reason());
  if (SSL_CTX_get_min_proto_version(context) < TLS1_2_VERSION) {
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  }
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS);
  // With retries, a client that sent only key updates could keep a thread inside one read.
  SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
  SSL_CTX_set_read_ahead(context, 1);  // Otherwise each record is copied in two parts.
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  use_certificates(context, files.certificate);
  use_key(context, files);
  return owner;
}

}  // namespace

Tls::Tls(const TlsFiles& files) : context_(load(files)) {}

void Tls::reload(const TlsFiles& files) {
  std::shared_ptr<SSL_CTX> loaded = load(files);
  const std::scoped_lock lock(mutex_);
  context_.swap(loaded);
}

std::shared_ptr<SSL_CTX> Tls::context() const {
  const std::scoped_lock lock(mutex_);
  return context_;
}

}  // namespace broadside
