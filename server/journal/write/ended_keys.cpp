#include "server/journal/write/ended_keys.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <xxhash.h>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/read/results.hpp"

namespace broadside {
namespace {

// Each line is one key's hash, in 16 hexadecimal digits.
constexpr const char* ended_keys_path = "ended_keys";
constexpr std::size_t key_line_bytes = 17;

std::uint64_t hash_key(std::string_view key) { return XXH3_64bits(key.data(), key.size()); }

std::string key_lines(const std::vector<std::uint64_t>& hashes) {
  std::string lines;
  for (const std::uint64_t hash : hashes) lines += fmt::format("{:016x}\n", hash);
  return lines;
}

std::string key_in(const std::string& result) {
  const auto json = nlohmann::json::parse(result, nullptr, false);
  const auto key = json.find("match_key");
  return key != json.end() && key->is_string() ? key->get<std::string>() : "";
}

}  // namespace

void EndedKeys::add(std::string_view key) {
  if (!key.empty()) add_hash(hash_key(key));
}

void EndedKeys::add_hash(std::uint64_t hash) {
  const std::lock_guard lock(mutex_);
  if (!hashes_.insert(hash).second) return;
  in_order_.push_back(hash);
  ++added_;
  if (in_order_.size() <= keys_max) return;
  hashes_.erase(in_order_.front());
  in_order_.pop_front();
}

bool EndedKeys::contains(std::string_view key) const {
  const std::lock_guard lock(mutex_);
  return hashes_.contains(hash_key(key));
}

void EndedKeys::load(Disk& disk) {
  if (!exists(disk, ended_keys_path)) {
    const auto results = results_folder.list(disk);
    if (results.empty()) return;
    for (const auto& [id, entry] : results) add(key_in(find_result(disk, id).value_or("")));
    // Even an empty file spares later starts this search.
    if (added_ == 0) return replace_file(disk, ended_keys_path, [](Disk::File& /*file*/) {});
    return store(disk);
  }
  const std::unique_ptr<Disk::File> file = disk.open(ended_keys_path, Disk::Mode::read);
  const std::string lines = file->read(0, file->size());
  for (std::size_t at = 0; at + key_line_bytes <= lines.size(); at += key_line_bytes) {
    const char* const end = lines.data() + at + key_line_bytes - 1;
    std::uint64_t hash = 0;
    if (std::from_chars(lines.data() + at, end, hash, 16).ptr == end) add_hash(hash);
  }
  stored_ = added_;
}

void EndedKeys::store(Disk& disk) {
  std::unique_lock lock(mutex_);
  if (stored_ == added_) return;
  lock.unlock();
  std::unique_ptr<Disk::File> file;
  if (exists(disk, ended_keys_path)) file = disk.open(ended_keys_path, Disk::Mode::append);
  const bool appends = file && file->size() < 2 * keys_max * key_line_bytes;

  lock.lock();
  const std::uint64_t added = added_;
  const auto count = static_cast<std::ptrdiff_t>(
      std::min<std::uint64_t>(appends ? added - stored_ : added, in_order_.size()));
  const std::vector<std::uint64_t> hashes(in_order_.end() - count, in_order_.end());
  lock.unlock();

  if (appends) {
    file->truncate(file->size() - file->size() % key_line_bytes);  // Cuts off a torn line.
    file->append(key_lines(hashes));
    file->sync();
  } else {
    replace_file(disk, ended_keys_path, [&](Disk::File& all) { all.append(key_lines(hashes)); });
  }
  stored_ = added;
}

}  // namespace broadside
