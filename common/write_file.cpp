#include "common/write_file.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fmt/core.h>
#include <unistd.h>

#include "common/read_file.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_writing(const fs::path& file, int error) {
  if (error == EEXIST) refuse_file(file, "already exists; remove it, or choose another name");
  refuse_file(file, "cannot be written: " + std::generic_category().message(error));
}

// Returns 0, or errno after removing the partial file.
int create(const fs::path& file, std::string_view bytes) {
  std::FILE* stream = std::fopen(file.c_str(), "wbx");
  if (stream == nullptr) return errno;
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() &&
                       std::fflush(stream) == 0 && fsync(fileno(stream)) == 0;
  int error = written ? 0 : errno;
  if (std::fclose(stream) != 0 && error == 0) error = errno;
  if (error != 0) std::remove(file.c_str());
  return error;
}

// Replaces the file atomically. If it is a symbolic link, its target is replaced.
int replace(const fs::path& file, std::string_view bytes) {
  std::error_code ignored;
  const fs::path target = fs::exists(file, ignored) ? fs::canonical(file, ignored) : file;
  if (fs::exists(target, ignored) && !fs::is_regular_file(target, ignored)) {
    refuse_file(file, "is not a regular file; choose another name");
  }
  const fs::path temp = target.parent_path() / fmt::format(".broadside-{}.tmp", getpid());
  std::remove(temp.c_str());  // A killed process with the same id may have left one.
  if (const int error = create(temp, bytes); error != 0) return error;
  if (std::rename(temp.c_str(), target.c_str()) == 0) return 0;
  const int error = errno;
  std::remove(temp.c_str());
  return error;
}

}  // namespace

void write_file(const fs::path& file, std::string_view bytes, IfExists if_exists) {
  const int error = if_exists == IfExists::replace ? replace(file, bytes) : create(file, bytes);
  if (error != 0) refuse_writing(file, error);
}

}  // namespace broadside
