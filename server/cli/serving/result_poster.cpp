#include "server/cli/serving/result_poster.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "server/auth/secret.hpp"

namespace broadside {

void ResultPoster::set_secret(const std::string& secret) {
  const std::lock_guard lock(mutex_);
  secret_ = secret;
}

void ResultPoster::post(const std::string& result, const std::string& idempotency_key) {
  HttpClient::Headers headers{{"Idempotency-Key", idempotency_key}};
  if (const std::lock_guard lock(mutex_); !secret_.empty()) {
    // A result starts with a brace and a token never does, so this cannot serve to sign a token.
    std::string signature = "sha256=";
    for (const char byte : hmac_sha256(secret_, result)) {
      signature += fmt::format("{:02x}", static_cast<unsigned char>(byte));
    }
    headers.emplace_back("Broadside-Signature", signature);
  }
  const unsigned status = http_.send("POST", "", result, headers).status;
  if (status / 100 != 2) throw std::runtime_error(fmt::format("results.url answered {}", status));
}

}  // namespace broadside
