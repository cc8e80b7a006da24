#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace broadside {

// While it lives, it is told of each file that this thread is about to read.
class ReadObserver {
 public:
  using OnRead = std::function<void(const std::filesystem::path&)>;

  explicit ReadObserver(OnRead on_read);
  ReadObserver(const ReadObserver&) = delete;
  ReadObserver& operator=(const ReadObserver&) = delete;
  ~ReadObserver();
};

// Reads a whole file. Throws InputError if it cannot be read or is larger than `bytes_max`.
std::string read_file(const std::filesystem::path& file, std::uint64_t bytes_max);

// Reads a whole file and passes it through `decode_text`.
std::string read_text_file(const std::filesystem::path& file, std::uint64_t bytes_max);

// Converts UTF-16 that has a byte-order mark to UTF-8, and takes all other bytes as UTF-8. It drops
// the mark, and ends each line with a line feed. Invalid bytes are kept, so that they do no harm in
// a comment: the caller must validate the text that it uses. `file` is for messages.
std::string decode_text(std::string bytes, const std::filesystem::path& file);

// Throws an InputError that reads "file: problem".
[[noreturn]] void refuse_file(const std::filesystem::path& file, std::string_view problem);

}  // namespace broadside
