#pragma once

#include <cstdlib>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include "common/read_file.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {

struct Result {
  int status;
  std::string output;
  std::string messages;
};

inline std::vector<std::string> split(const std::string& text, char separator = '\n') {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

// The real program, in a directory of its own.
class Program : public testing::Test {
 protected:
  Program() {
    dir.write("ap.toml", ap_shell);
    dir.write("wall.obj", wall_obj);
    dir.write("wall.toml", "mesh = 'wall.obj'\nplates.belt = 307");
    dir.write("shot.toml",
              "[[ship]]\nclass = 'wall.toml'\n[[shot]]\nshell = 'ap.toml'\nfrom_m = [-100, 5, 0]\n"
              "velocity_mps = [700, 0, 0]");
  }

  // `words` are for a shell, and may send the output elsewhere.
  Result call(std::string_view words, const std::string& program = BROADSIDE_PROGRAM) const {
    const std::string command =
        fmt::format("cd '{}' && '{}' >output 2>messages {}", dir.path().string(), program, words);
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            read_file(dir.path() / "output", INT32_MAX),
            read_file(dir.path() / "messages", INT32_MAX)};
  }

  std::vector<std::string> lines(std::string_view words) const {
    const Result result = call(words);
    EXPECT_EQ(result.status, 0) << words;
    EXPECT_EQ(result.messages, "") << words;
    return split(result.output);
  }

  ScratchDir dir;
};

}  // namespace broadside::test
