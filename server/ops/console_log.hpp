#pragma once

#include <memory>

#include "server/base/environment.hpp"

namespace broadside {

// Writes to standard error from a thread of its own. If that cannot keep up, the oldest lines that
// wait are dropped, and whoever logs is never held up.
class ConsoleLog final : public Log {
 public:
  explicit ConsoleLog(LogLevel level);

  // Writes what still waits, unless nothing is reading standard error.
  ~ConsoleLog() override;

  void write(LogLevel level, LogSubject subject, std::string_view text) override;

 private:
  struct Parts;
  LogLevel level_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace broadside
