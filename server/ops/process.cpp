#include "server/ops/process.hpp"

#include <sys/resource.h>

namespace broadside {

StopSignals::StopSignals() {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGTERM);
  sigaddset(&signals_, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
}

std::string_view StopSignals::wait() const {
  int signal = 0;
  sigwait(&signals_, &signal);
  return signal == SIGINT ? "SIGINT" : "SIGTERM";
}

bool StopSignals::poll() {
  const timespec no_wait{};
  came_ = came_ || sigtimedwait(&signals_, nullptr, &no_wait) > 0;
  return came_;
}

void survive_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

void raise_open_file_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace broadside
