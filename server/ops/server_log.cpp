#include "server/ops/server_log.hpp"

#include <array>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <spdlog/async.h>
#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <unistd.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

constexpr std::size_t lines_waiting_max = 8192;
constexpr std::chrono::seconds last_lines_wait{2};

// spdlog's own sink holds the `stderr` lock while it blocks on a full pipe, and the process needs
// that lock to exit.
void write_to_standard_error(std::string_view rest) {
  while (!rest.empty()) {
    const ssize_t written = ::write(STDERR_FILENO, rest.data(), rest.size());
    pollfd writable{.fd = STDERR_FILENO, .events = POLLOUT};
    if (written < 0 && errno == EAGAIN && ::poll(&writable, 1, -1) > 0) continue;
    if (written <= 0) return;
    rest.remove_prefix(written);
  }
}

spdlog::sink_ptr open_file(const LogSettings& settings) {
  if (!settings.file) return nullptr;
  try {
    auto file = std::make_shared<spdlog::sinks::rotating_file_sink_st>(
        settings.file->string(), settings.file_bytes, settings.old_files);
    file->set_pattern("%v");
    return file;
  } catch (const spdlog::spdlog_ex& error) {
    throw InputError(
        fmt::format("the log cannot be opened ({}); change log.file", printable(error.what())));
  }
}

// Writes lines to the file or to standard error. Only the log's thread writes, and any thread may
// replace the file.
class LogSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  void use(spdlog::sink_ptr file) {
    const std::scoped_lock lock(file_mutex_);
    file_.swap(file);
  }

 private:
  spdlog::sink_ptr current_file() {
    const std::scoped_lock lock(file_mutex_);
    return file_;
  }

  bool write_to_file(const spdlog::details::log_msg& line) {
    const spdlog::sink_ptr file = current_file();
    if (!file) return false;
    try {
      file->log(line);
      file->flush();
      return true;
    } catch (const spdlog::spdlog_ex&) {
      return false;
    }
  }

  void sink_it_(const spdlog::details::log_msg& line) override {
    if (!write_to_file(line)) write_to_standard_error(fmt::format("{}\n", line.payload));
  }

  void flush_() override {}

  std::mutex file_mutex_;
  spdlog::sink_ptr file_;
};

std::string_view name_of(LogLevel level) {
  constexpr std::array names{"debug", "info", "warning", "error"};
  return names.at(static_cast<std::size_t>(level));
}

std::string time_now() {
  const auto now = std::chrono::system_clock::now();
  const auto second = std::chrono::floor<std::chrono::seconds>(now);
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(std::chrono::system_clock::to_time_t(second)),
                     std::chrono::floor<std::chrono::milliseconds>(now - second).count());
}

std::string text_line(LogLevel level, LogSubject subject, std::string_view text) {
  std::string line = fmt::format("{} {} ", time_now(), name_of(level));
  if (subject.match_id != 0) line += fmt::format("match {}: ", subject.match_id);
  if (subject.client_id != 0) line += fmt::format("client {}: ", subject.client_id);
  return line + printable(text);
}

std::string json_line(LogLevel level, LogSubject subject, std::string_view text) {
  nlohmann::ordered_json line{{"time", time_now()}, {"level", name_of(level)}};
  if (subject.match_id != 0) line["match_id"] = subject.match_id;
  if (subject.client_id != 0) line["client_id"] = subject.client_id;
  line["message"] = printable(text);
  return line.dump();
}

}  // namespace

struct ServerLog::Impl {
  std::atomic<LogLevel> level = LogLevel::info;
  std::atomic<LogFormat> format = LogFormat::text;
  std::shared_ptr<LogSink> sink = std::make_shared<LogSink>();
  std::shared_ptr<spdlog::details::thread_pool> writer =
      std::make_shared<spdlog::details::thread_pool>(lines_waiting_max, 1);
  std::shared_ptr<spdlog::async_logger> logger = std::make_shared<spdlog::async_logger>(
      "broadside", sink, writer, spdlog::async_overflow_policy::overrun_oldest);
};

ServerLog::ServerLog(const LogSettings& settings) : impl_(std::make_unique<Impl>()) {
  reopen(settings);
}

// spdlog joins its thread with no timeout, and a full pipe can block that thread forever.
ServerLog::~ServerLog() {
  std::packaged_task<void()> drain([impl = std::move(impl_)]() mutable {
    impl->writer.reset();  // The thread must end before the logger is destroyed.
    impl.reset();
  });
  const std::future<void> drained = drain.get_future();
  std::thread drainer(std::move(drain));
  if (drained.wait_for(last_lines_wait) == std::future_status::ready) {
    drainer.join();
  } else {
    drainer.detach();
  }
}

void ServerLog::write(LogLevel level, LogSubject subject, std::string_view text) {
  if (level < impl_->level) return;
  const auto encode = impl_->format == LogFormat::json ? json_line : text_line;
  impl_->logger->log(spdlog::level::info, encode(level, subject, text));
}

void ServerLog::reopen(const LogSettings& settings) {
  impl_->sink->use(open_file(settings));
  impl_->level = settings.level;
  impl_->format = settings.format;
}

// The queue is processed in order, so all lines are written once the flush has been dequeued.
void ServerLog::wait_until_written() const {
  impl_->logger->flush();
  const Instant deadline = std::chrono::steady_clock::now() + last_lines_wait;
  while (impl_->writer->queue_size() > 0 && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

std::uint64_t ServerLog::lines_dropped() const { return impl_->writer->overrun_counter(); }

}  // namespace broadside
