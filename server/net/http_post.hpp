#pragma once

#include <atomic>
#include <string>
#include <utility>
#include <vector>

namespace broadside {

// POSTs to one http or https URL, on a new connection each time. A certificate must lead to one of
// the system's authorities, and name the URL's host. Messages never show the URL, which may hold a
// secret.
class HttpPost {
 public:
  using Headers = std::vector<std::pair<std::string, std::string>>;

  struct Destination {
    bool uses_tls = false;
    bool has_host_name = false;  // Rather than an IP address.
    std::string host;
    std::string port;
    std::string host_header;
    std::string target;
  };

  static constexpr double timeout_s = 10;

  explicit HttpPost(const std::string& url);  // Throws InputError.

  // Waits for the answer, and returns its status. Throws std::runtime_error if none comes in time.
  unsigned send(const Headers& headers, const std::string& body) const;

  // Any thread may call it. The `send` under way fails soon, and so does each later one.
  void cancel() { is_cancelled_ = true; }

 private:
  Destination destination_;
  std::atomic<bool> is_cancelled_ = false;
};

}  // namespace broadside
