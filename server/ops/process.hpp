#pragma once

#include <csignal>
#include <string_view>

// What a long-running command needs of the operating system.
namespace broadside {

// Turns SIGTERM and SIGINT from the end of the process into a request to stop. Make it before any
// thread is started, content's loading included, since threads inherit what it sets.
class StopSignals {
 public:
  StopSignals();

  // Waits for one, and returns its name.
  std::string_view wait() const;

  // Whether one has come.
  bool poll();

 private:
  sigset_t signals_{};
  bool came_ = false;
};

// A reader of the log that goes away must not take the server with it.
void survive_broken_pipes();

// The usual soft limit of 1,024 open files would be reached at about that many clients.
void raise_open_file_limit();

}  // namespace broadside
