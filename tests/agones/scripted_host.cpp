// agones_scripted_host PORT CLAIM_MS runs the sidecar's client with a short period. It reads the
// host's status from standard input, and logs to standard output.

#include <iostream>
#include <mutex>
#include <string>

#include "server/ops/agones.hpp"

namespace broadside {
namespace {

class PrintedLog final : public Log {
 public:
  void write(LogLevel, LogSubject, std::string_view text) override {
    std::cout << text << std::endl;
  }
};

void run_script(const AgonesSettings& settings) {
  PrintedLog log;
  std::mutex mutex;
  HostStatus status;
  const auto read_status = [&] {
    const std::lock_guard lock(mutex);
    return status;
  };
  const auto drain = [&] { log.write(LogLevel::info, {}, "drain"); };
  Agones agones(settings, read_status, drain, log);

  for (std::string word; std::cin >> word;) {
    const std::lock_guard lock(mutex);
    if (word == "tick" || word == "stall") status.is_ticking = word == "tick";
    if (word == "fill" || word == "empty") status.is_full = word == "fill";
    if (word == "begin") ++status.matches_begun;
    if (word == "end") ++status.matches_ended;
    if (word == "leave") agones.stop_accepting();
    status.matches = status.matches_begun - status.matches_ended;
  }
}

}  // namespace
}  // namespace broadside

int main(int count, char** words) {
  if (count != 3) return 2;
  std::cin.tie(nullptr);  // Another thread prints.
  broadside::run_script({.port = static_cast<std::uint16_t>(std::stoi(words[1])),
                         .claim_timeout = std::chrono::milliseconds(std::stoi(words[2])),
                         .period = std::chrono::milliseconds(20)});
}
