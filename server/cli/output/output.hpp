#pragma once

#include <string_view>

// Standard output, for a command's results. Each throws std::system_error if the write fails, so
// that a full disk never passes for success.
namespace broadside {

void print(std::string_view text);
void print_line(std::string_view text);

// A line on standard error, after all the results so far.
void print_message(std::string_view text);

// For output that someone is watching. The program also does this as it ends.
void flush_output();

}  // namespace broadside
