#pragma once

#include <mutex>
#include <string>

#include "server/net/http_post.hpp"

namespace broadside {

// POSTs results to `results.url`, as docs/operations.md describes. It is thread-safe.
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
  HttpPost http_;
  std::mutex mutex_;
  std::string secret_;
};

}  // namespace broadside
