#include "server/cli/output/output.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace broadside {
namespace {

thread_local std::string* captured = nullptr;

[[noreturn]] void fail(int error) {
  throw std::system_error(error, std::generic_category(), "cannot write to standard output");
}

}  // namespace

void print(std::string_view text) {
  if (captured != nullptr) {
    *captured += text;
  } else if (!text.empty() && std::fwrite(text.data(), text.size(), 1, stdout) != 1) {
    fail(errno);
  }
}

void print_line(std::string_view text) {
  print(text);
  print("\n");
}

void print_message(std::string_view text) {
  flush_output();
  std::fprintf(stderr, "%.*s\n", static_cast<int>(text.size()), text.data());
}

void flush_output() {
  if (captured != nullptr) return;
  if (std::fflush(stdout) != 0) fail(errno);
  if (std::ferror(stdout) != 0) fail(EIO);
}

std::string capture_output(const std::function<void()>& work) {
  std::string text;
  captured = &text;
  try {
    work();
  } catch (...) {
    captured = nullptr;
    throw;
  }
  captured = nullptr;
  return text;
}

}  // namespace broadside
