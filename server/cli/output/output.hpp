#pragma once

#include <functional>
#include <string>
#include <string_view>

// Writes a command's results to standard output. Each function throws std::system_error if the
// write fails, so that a full disk is never reported as success.
namespace broadside {

void print(std::string_view text);
void print_line(std::string_view text);

// Flushes standard output, and then writes a line to standard error.
void print_message(std::string_view text);

// Flushes standard output. The program also does this as it exits.
void flush_output();

// Returns what `work` prints on this thread, which does not reach standard output.
std::string capture_output(const std::function<void()>& work);

}  // namespace broadside
