#include "server/ops/console_log.hpp"

#include <future>
#include <thread>

#include <spdlog/async.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <unistd.h>

#include "armor_meshes/import/text.hpp"

namespace broadside {
namespace {

constexpr std::size_t lines_waiting_max = 8192;
constexpr std::chrono::seconds last_lines_wait{2};

// spdlog's own sink holds the lock of `stderr` while a full pipe keeps it waiting, and the process
// needs that lock to exit.
class DescriptorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    for (std::string_view rest(line.data(), line.size()); !rest.empty();) {
      const ssize_t written = ::write(STDERR_FILENO, rest.data(), rest.size());
      if (written <= 0) return;
      rest.remove_prefix(written);
    }
  }

  void flush_() override {}
};

spdlog::level::level_enum to_spdlog(LogLevel level) {
  switch (level) {
    case LogLevel::debug:
      return spdlog::level::debug;
    case LogLevel::info:
      return spdlog::level::info;
    case LogLevel::warning:
      return spdlog::level::warn;
    case LogLevel::error:
      break;
  }
  return spdlog::level::err;
}

std::string prefix_of(LogSubject subject) {
  std::string prefix;
  if (subject.match_id != 0) prefix += fmt::format("match {}: ", subject.match_id);
  if (subject.client_id != 0) prefix += fmt::format("client {}: ", subject.client_id);
  return prefix;
}

}  // namespace

struct ConsoleLog::Parts {
  std::shared_ptr<spdlog::details::thread_pool> writer =
      std::make_shared<spdlog::details::thread_pool>(lines_waiting_max, 1);
  std::shared_ptr<spdlog::async_logger> logger =
      std::make_shared<spdlog::async_logger>("broadside", std::make_shared<DescriptorSink>(),
                                             writer, spdlog::async_overflow_policy::overrun_oldest);
};

ConsoleLog::ConsoleLog(LogLevel level) : level_(level), parts_(std::make_unique<Parts>()) {
  parts_->logger->set_level(spdlog::level::trace);
  parts_->logger->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
}

// spdlog waits without end for its thread, which a full pipe can hold for ever.
ConsoleLog::~ConsoleLog() {
  std::packaged_task<void()> drain([parts = std::move(parts_)]() mutable {
    parts->writer.reset();  // First, so that its thread has ended before the logger goes.
    parts.reset();
  });
  const std::future<void> drained = drain.get_future();
  std::thread drainer(std::move(drain));
  if (drained.wait_for(last_lines_wait) == std::future_status::ready) {
    drainer.join();
  } else {
    drainer.detach();
  }
}

void ConsoleLog::write(LogLevel level, LogSubject subject, std::string_view text) {
  if (level < level_) return;
  parts_->logger->log(to_spdlog(level), prefix_of(subject) + printable(text));
}

}  // namespace broadside
