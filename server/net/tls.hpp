#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

struct ssl_ctx_st;  // NOLINT(readability-identifier-naming): OpenSSL's.

namespace broadside {

// Both files are in PEM format. They may be the same file.
struct TlsFiles {
  std::filesystem::path certificate;  // The server's certificate, followed by its chain.
  std::filesystem::path key;          // It must have no passphrase.
};

// The server's certificate and settings for TLS 1.2 or later. It is thread-safe, and must outlive
// the servers that use it.
class Tls {
 public:
  // Throws InputError, so constructing one also validates the files.
  explicit Tls(const TlsFiles& files);

  // Applies to new connections. If it throws InputError, the old certificate stays in use.
  void reload(const TlsFiles& files);

  std::shared_ptr<ssl_ctx_st> context() const;

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
};

}  // namespace broadside
