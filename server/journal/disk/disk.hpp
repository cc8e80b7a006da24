#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "broadside/input_error.hpp"

namespace broadside {

// Its message names the file and the cause.
class DiskError : public InputError {
 public:
  using InputError::InputError;
};

class NoSuchFile : public DiskError {
 public:
  using DiskError::DiskError;
};

// Another server has locked the directory.
class DirectoryInUse : public DiskError {
 public:
  using DiskError::DiskError;
};

// A data directory, real or simulated. Paths are relative to it, such as "replays/7.bsr". Any
// thread may call it, and each call may block or throw DiskError. A rename or a removal that has
// returned survives a power cut.
class Disk {
 public:
  // One thread uses it while another may sync it. It stays open if its path is replaced or removed.
  class File {
   public:
    virtual ~File() = default;

    virtual std::uint64_t size() const = 0;
    virtual std::string read(std::uint64_t offset, std::size_t size) const = 0;  // Less at the end.
    virtual void append(std::string_view bytes) = 0;  // If it throws, a part may be written.
    virtual void truncate(std::uint64_t size) = 0;
    virtual void sync() = 0;  // Makes its bytes and its name survive a power cut.
    virtual bool is_at_its_path() const = 0;
  };

  struct FileInfo {
    std::string name;
    std::uint64_t size = 0;
    double changed_unix_s = 0;
  };

  enum class Mode { read, append };  // `append` creates a missing file and its folder.

  virtual ~Disk() = default;

  virtual std::unique_ptr<File> open(const std::string& path, Mode mode) = 0;
  virtual std::vector<FileInfo> list(const std::string& folder) = 0;  // Empty for a missing folder.
  virtual void remove(const std::string& path) = 0;                   // A missing file is no error.

  // Replaces `to` if it exists, and creates its folder if necessary.
  virtual void rename(const std::string& from, const std::string& to) = 0;
};

}  // namespace broadside
