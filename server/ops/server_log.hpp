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
  std::optional<std::filesystem::path> file;  // If unset, the log goes to standard error.
  std::uint64_t file_bytes = 100'000'000;     // The file is rotated at this size.
  std::uint32_t old_files = 5;
};

// An asynchronous log. If its thread falls behind, the oldest queued lines are dropped, so callers
// never block. A line that cannot be written to the file goes to standard error.
class ServerLog final : public Log {
 public:
  explicit ServerLog(const LogSettings& settings);  // Throws InputError.

  // Writes the queued lines, but gives up if the output is blocked.
  ~ServerLog() override;

  void write(LogLevel level, LogSubject subject, std::string_view text) override;

  // Reopens the file, which another program may have moved. If it throws InputError, nothing has
  // changed.
  void reopen(const LogSettings& settings);

  std::uint64_t lines_dropped() const;

  // Call this before exiting without running the destructor. It has the same timeout.
  void wait_until_written() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
