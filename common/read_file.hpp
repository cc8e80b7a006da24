#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace broadside {

// All of a file's bytes. Throws InputError if it cannot be read or is larger than `bytes_max`.
std::string read_file(const std::filesystem::path& file, std::uint64_t bytes_max);

// The same for text, however an editor saved it: what comes back is valid UTF-8 with no byte-order
// mark, and its lines end in a bare line feed.
std::string read_text_file(const std::filesystem::path& file, std::uint64_t bytes_max);

// What read_text_file makes of a file's bytes. `file` is for messages.
std::string decode_text(std::string bytes, const std::filesystem::path& file);

// Throws an InputError that reads "file: problem".
[[noreturn]] void refuse_file(const std::filesystem::path& file, std::string_view problem);

}  // namespace broadside
