#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

struct ssl_ctx_st;  // NOLINT(readability-identifier-naming): OpenSSL's.

namespace broadside {

// Both in PEM. They may be one file.
struct TlsFiles {
  std::filesystem::path certificate;  // The server's own, and then any that lead to a root.
  std::filesystem::path key;          // With no passphrase.
};

// What a server proves itself with, over TLS 1.2 or later. Any thread may call it. It must outlive
// the servers that use it.
class Tls {
 public:
  // Throws InputError, so making one is also the way to check the files.
  explicit Tls(const TlsFiles& files);

  // For connections from now on. Throws InputError, and then keeps what it had.
  void reload(const TlsFiles& files);

  std::shared_ptr<ssl_ctx_st> context() const;

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<ssl_ctx_st> context_;
};

}  // namespace broadside
