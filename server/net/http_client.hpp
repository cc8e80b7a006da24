#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/net/http.hpp"

namespace broadside {

// No complete response arrived in time. The request may still have taken effect.
class HttpFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct HttpClientSettings {
  double timeout_s = 10;  // Applies to a whole request, including connecting.
  // With 0, only the status is read, and each request has a new connection. Otherwise a connection
  // without TLS stays open.
  std::size_t body_bytes_max = 0;
};

// A blocking client for one http or https URL, used by one thread at a time. A certificate must
// chain to a system authority and name the URL's host. Errors never show the URL, which may hold a
// secret.
class HttpClient {
 public:
  using Headers = std::vector<std::pair<std::string, std::string>>;

  // Throws InputError.
  explicit HttpClient(const std::string& url, const HttpClientSettings& settings = {});
  ~HttpClient();

  // Sends JSON at most once, and returns the response's status and body. An empty target stands for
  // the URL's own. Throws HttpFailure.
  HttpResponse send(std::string_view method, std::string_view target, std::string_view json,
                    const Headers& headers = {});

  // Makes the current `send` and all later ones fail promptly. This is thread-safe.
  void cancel();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
