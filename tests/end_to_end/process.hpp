#pragma once

#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

#include "tests/support/scratch_dir.hpp"

namespace broadside::test {

// The real program, running beside the test. It never outlives this object, or the test.
class Process {
 public:
  explicit Process(std::vector<std::string> arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // All that it has written so far.
  std::string output() const;
  std::string errors() const;

  void signal(int number) const;

  // Its exit status once it has ended, or 128 and the signal that killed it.
  std::optional<int> status();

 private:
  ScratchDir directory_;
  pid_t id_;
  std::optional<int> status_;
};

}  // namespace broadside::test
