#pragma once

#include <string>
#include <string_view>

namespace broadside::net {

// Writes to a socket without ever blocking. It keeps what the kernel does not take.
class SocketWriter {
 public:
  enum class Status { all_sent, blocked, failed };

  explicit SocketWriter(int descriptor) : descriptor_(descriptor) {}

  void write(std::string_view bytes);
  void retry();

  // Makes every later write fail. Call it before the descriptor can be reused.
  void close() { has_failed_ = true; }

  Status status() const;

 private:
  std::size_t send(std::string_view bytes);

  const int descriptor_;
  bool has_failed_ = false;
  std::string unsent_;
};

}  // namespace broadside::net
