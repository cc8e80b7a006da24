#include "server/cli/serving/result_poster.hpp"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/hmac.h>

namespace broadside {
namespace {

// A result starts with a brace, which no token does, so this never is a token's signature.
std::string hmac_sha256_hex(const std::string& secret, const std::string& text) {
  std::array<unsigned char, 32> digest{};
  if (HMAC(EVP_sha256(), secret.data(), static_cast<int>(secret.size()),
           reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data(),
           nullptr) == nullptr) {
    throw std::runtime_error("OpenSSL cannot compute HMAC-SHA256");
  }
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

void ResultPoster::set_secret(const std::string& secret) {
  const std::lock_guard lock(mutex_);
  secret_ = secret;
}

void ResultPoster::post(const std::string& result, const std::string& idempotency_key) {
  HttpPost::Headers headers{{"Content-Type", "application/json"},
                            {"Idempotency-Key", idempotency_key}};
  if (const std::lock_guard lock(mutex_); !secret_.empty()) {
    headers.emplace_back("Broadside-Signature", "sha256=" + hmac_sha256_hex(secret_, result));
  }
  const unsigned status = http_.send(headers, result);
  if (status / 100 != 2) throw std::runtime_error(fmt::format("results.url answered {}", status));
}

}  // namespace broadside
