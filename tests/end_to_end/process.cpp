#include "tests/end_to_end/process.hpp"

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace broadside::test {
namespace {

std::string contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

pid_t spawn(std::vector<std::string> arguments, const std::filesystem::path& directory) {
  arguments.insert(arguments.begin(), BROADSIDE_PROGRAM);
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  setenv("XDG_STATE_HOME", directory.c_str(), 1);  // No test writes to the real home.
  const pid_t id = fork();
  if (id < 0) throw std::runtime_error("cannot fork");
  if (id > 0) return id;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (chdir(directory.c_str()) == 0 && dup2(creat("output", 0600), STDOUT_FILENO) >= 0 &&
      dup2(creat("errors", 0600), STDERR_FILENO) >= 0) {
    execv(words[0], words.data());
  }
  _exit(127);
}

}  // namespace

Process::Process(std::vector<std::string> arguments)
    : id_(spawn(std::move(arguments), directory_.path())) {}

Process::~Process() {
  if (status_) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::string Process::output() const { return contents(directory_.path() / "output"); }
std::string Process::errors() const { return contents(directory_.path() / "errors"); }

void Process::signal(int number) const {
  if (!status_) kill(id_, number);
}

std::optional<int> Process::status() {
  int raw = 0;
  if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) {
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
  return status_;
}

}  // namespace broadside::test
