#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <string_view>
#include <unordered_set>

#include "server/journal/disk/disk.hpp"

namespace broadside {

// The keys of matches that have ended, so that no key gets a second match. It holds only their
// hashes. Any thread may call `add` and `contains`, and neither waits for the disk.
class EndedKeys {
 public:
  // This many keys take about 50 MB. Beyond that, the oldest key is forgotten.
  static constexpr std::size_t keys_max = 1'000'000;

  void add(std::string_view key);  // An empty key is ignored.
  bool contains(std::string_view key) const;

  // One thread at a time may call these. Both throw DiskError.
  void load(Disk& disk);   // Reads the keys' file, or else the results.
  void store(Disk& disk);  // Appends the keys that the file lacks.

 private:
  void add_hash(std::uint64_t hash);

  mutable std::mutex mutex_;
  std::unordered_set<std::uint64_t> hashes_;
  std::deque<std::uint64_t> in_order_;
  std::uint64_t added_ = 0;
  std::uint64_t stored_ = 0;  // The value of `added_` when the file was last written.
};

}  // namespace broadside
