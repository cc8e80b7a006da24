#pragma once

#include <mutex>
#include <string>

#include "server/net/http_client.hpp"

namespace broadside {

// POSTs results to `results.url`, as docs/operations.md describes. One thread at a time may
// post, and any may call the other methods.
class ResultPoster {
 public:
  // With an empty secret, nothing is signed.
  ResultPoster(const std::string& url, std::string secret)
      : http_(url), secret_(std::move(secret)) {}

  void set_secret(const std::string& secret);

  // Waits for the response. Throws unless the result was accepted.
  void post(const std::string& result, const std::string& idempotency_key);

  void cancel() { http_.cancel(); }

 private:
  HttpClient http_;
  std::mutex mutex_;
  std::string secret_;
};

}  // namespace broadside
