#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace broadside {

// No complete response arrived in time. The request may still have taken effect.
class SidecarUnreachable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct SidecarAnswer {
  unsigned status = 0;
  std::string body;
};

// A blocking HTTP client for one loopback port, used by one thread. It keeps its connection open,
// so that health is still reported while the process is out of file descriptors.
class SidecarConnection {
 public:
  explicit SidecarConnection(std::uint16_t port);
  ~SidecarConnection();

  // Sends the request at most once, and returns or throws SidecarUnreachable within a second.
  SidecarAnswer send_request(std::string_view method, std::string_view path, std::string_view json);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
