#include "server/journal/disk/real_disk.hpp"

#include <atomic>
#include <cerrno>
#include <mutex>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/text.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, const char* doing, int error = errno) {
  const std::string text = printable(path.string()) + ": cannot " + doing +
                           " it: " + std::generic_category().message(error);
  if (error == ENOENT) throw NoSuchFile(text);
  throw DiskError(text);
}

class Descriptor {
 public:
  // Without O_NONBLOCK, opening a named pipe would block forever.
  Descriptor(const fs::path& path, int flags)
      : number_(::open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, S_IRUSR | S_IWUSR)) {
    if (number_ < 0) fail(path, "open");
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { ::close(number_); }

  int number() const { return number_; }

  bool is_at(const fs::path& path) const {
    struct stat own {};
    struct stat named {};
    return ::fstat(number_, &own) == 0 && ::stat(path.c_str(), &named) == 0 &&
           own.st_dev == named.st_dev && own.st_ino == named.st_ino;
  }

 private:
  int number_;
};

// Makes a file's name survive a power cut. A failure is ignored, since some file systems lack this.
void sync_folder_of(const fs::path& path) {
  ::fsync(Descriptor(path.parent_path() / ".", O_RDONLY | O_DIRECTORY).number());
}

void make_folder(const fs::path& path) {
  if (path.empty() || ::access(path.c_str(), F_OK) == 0) return;
  if (errno != ENOENT) fail(path, "make");
  make_folder(path.parent_path());
  if (::mkdir(path.c_str(), S_IRWXU) != 0 && errno != EEXIST) fail(path, "make");
  sync_folder_of(path);
}

class RealFile final : public Disk::File {
 public:
  RealFile(fs::path path, int flags) : path_(std::move(path)), descriptor_(path_, flags) {}

  std::uint64_t size() const override {
    struct stat status {};
    if (::fstat(descriptor_.number(), &status) != 0) fail(path_, "measure");
    return status.st_size;
  }

  std::string read(std::uint64_t offset, std::size_t size) const override {
    std::string bytes(size, 0);
    std::size_t filled = 0;
    while (filled < size) {
      const ssize_t got = ::pread(descriptor_.number(), bytes.data() + filled, size - filled,
                                  static_cast<off_t>(offset + filled));
      if (got == 0) break;
      if (got < 0 && errno != EINTR) fail(path_, "read");
      if (got > 0) filled += got;
    }
    bytes.resize(filled);
    return bytes;
  }

  void append(std::string_view bytes) override {
    while (!bytes.empty()) {
      const ssize_t written = ::write(descriptor_.number(), bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) fail(path_, "write");
      if (written > 0) bytes.remove_prefix(written);
    }
  }

  void truncate(std::uint64_t size) override {
    if (::ftruncate(descriptor_.number(), static_cast<off_t>(size)) != 0) fail(path_, "shorten");
  }

  void sync() override {
    if (::fsync(descriptor_.number()) != 0) fail(path_, "sync");
    if (!is_name_synced_) sync_folder_of(path_);
    is_name_synced_ = true;
  }

  bool is_at_its_path() const override { return descriptor_.is_at(path_); }

 private:
  fs::path path_;
  Descriptor descriptor_;
  std::atomic<bool> is_name_synced_ = false;
};

class RealDisk final : public Disk {
 public:
  RealDisk(fs::path dir, bool is_for_writing)
      : dir_(std::move(dir)), is_for_writing_(is_for_writing) {
    if (is_for_writing_) lock();
  }

  std::unique_ptr<File> open(const std::string& path, Mode mode) override {
    const fs::path full_path = dir_ / path;
    if (mode == Mode::read) return std::make_unique<RealFile>(full_path, O_RDONLY);
    if (is_for_writing_) lock();
    make_folder(full_path.parent_path());
    return std::make_unique<RealFile>(full_path, O_RDWR | O_CREAT | O_APPEND);
  }

  std::vector<FileInfo> list(const std::string& folder) override {
    std::vector<FileInfo> entries;
    std::error_code error;
    for (fs::directory_iterator file(dir_ / folder, error), end; !error && file != end;
         file.increment(error)) {
      struct stat status {};
      if (::stat(file->path().c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
      entries.push_back({file->path().filename().string(),
                         static_cast<std::uint64_t>(status.st_size),
                         static_cast<double>(status.st_mtim.tv_sec) +
                             1e-9 * static_cast<double>(status.st_mtim.tv_nsec)});
    }
    if (error && error.value() != ENOENT) fail(dir_ / folder, "list", error.value());
    return entries;
  }

  void remove(const std::string& path) override {
    const fs::path full_path = dir_ / path;
    if (::unlink(full_path.c_str()) == 0) return sync_folder_of(full_path);
    if (errno != ENOENT) fail(full_path, "delete");
  }

  void rename(const std::string& from, const std::string& to) override {
    const fs::path destination = dir_ / to;
    make_folder(destination.parent_path());
    if (::rename((dir_ / from).c_str(), destination.c_str()) != 0) fail(destination, "replace");
    sync_folder_of(destination);
  }

 private:
  // The kernel releases the lock when the process ends for any reason. If the directory has been
  // removed, it is created and locked again.
  void lock() {
    const std::lock_guard guard(mutex_);
    const fs::path path = dir_ / "lock";
    if (lock_ && lock_->is_at(path)) return;
    make_folder(dir_);
    auto file = std::make_unique<Descriptor>(path, O_RDWR | O_CREAT);
    if (::flock(file->number(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) fail(dir_, "lock");
      throw DirectoryInUse(printable(dir_.string()) +
                           ": another server is using this data directory; stop that one, or give "
                           "each a directory of its own");
    }
    lock_ = std::move(file);
  }

  fs::path dir_;
  const bool is_for_writing_;
  std::mutex mutex_;
  std::unique_ptr<Descriptor> lock_;
};

}  // namespace

std::unique_ptr<Disk> open_data_dir(const fs::path& dir) {
  return std::make_unique<RealDisk>(dir, true);
}

std::unique_ptr<Disk> open_dir_read_only(const fs::path& dir) {
  return std::make_unique<RealDisk>(dir, false);
}

}  // namespace broadside
