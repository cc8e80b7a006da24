#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "server/base/environment.hpp"

namespace broadside {

enum class LogFormat { text, json };

struct LogSettings {
  LogLevel level = LogLevel::info;
  LogFormat format = LogFormat::text;
  std::optional<std::filesystem::path> file;  // Without one, standard error.
  std::uint64_t file_bytes = 100'000'000;     // Past this size it is rotated.
  std::uint32_t old_files = 5;
};

// Writes from a thread of its own. If that cannot keep up, the oldest lines that wait are dropped,
// and whoever logs is never held up. A line that the file will not take goes to standard error.
class ServerLog final : public Log {
 public:
  explicit ServerLog(const LogSettings& settings);  // Throws InputError.

  // Writes what still waits, unless nothing is taking it.
  ~ServerLog() override;

  void write(LogLevel level, LogSubject subject, std::string_view text) override;

  // Opens the file anew, which another program may have moved away. If it throws InputError,
  // nothing has changed.
  void reopen(const LogSettings& settings);

  std::uint64_t lines_dropped() const;

  // For a process that will end without destroying it. It gives up as the destructor does.
  void wait_until_written() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
