#pragma once

#include <atomic>
#include <string>
#include <utility>
#include <vector>

namespace broadside {

// POSTs to one http or https URL, on a new connection each time. A certificate must chain to a
// system authority and name the URL's host. Errors never show the URL, which may hold a secret.
class HttpPost {
 public:
  using Headers = std::vector<std::pair<std::string, std::string>>;

  struct Destination {
    bool uses_tls = false;
    bool has_host_name = false;  // It is false for an IP address.
    std::string host;
    std::string port;
    std::string host_header;
    std::string target;
  };

  static constexpr double timeout_s = 10;

  explicit HttpPost(const std::string& url);  // Throws InputError.

  // Waits for the response, and returns its status. Throws std::runtime_error on failure or
  // timeout.
  unsigned send(const Headers& headers, const std::string& body) const;

  // Makes the current `send` and all later ones fail promptly. This is thread-safe.
  void cancel() { is_cancelled_ = true; }

 private:
  Destination destination_;
  std::atomic<bool> is_cancelled_ = false;
};

}  // namespace broadside
