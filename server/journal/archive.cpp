#include "server/journal/archive.hpp"

#include <algorithm>

#include "server/journal/files.hpp"
#include "server/journal/records.hpp"

namespace broadside {
namespace {

// It outlasts the recordings and the results.
constexpr const char* last_id_path = "last_match_id";

// A compressed file that is cut short loses no more than this besides.
constexpr std::size_t block_bytes = 64 << 10;

// So many results wait for a disk that works, which is about 50 MB. Then the oldest is given up.
constexpr std::size_t unwritten_max = 10'000;

// Up to a torn tail. Damage stops it, so the file that it would replace is kept.
void compress_records(RecordStream& records, Disk::File& file) {
  Compressor compressor(file);
  std::string block(recording_preamble);
  while (const std::optional<Record> record = records.next()) {
    append_record(*record, block);
    if (block.size() < block_bytes && record->kind != RecordKind::header) continue;
    compressor.add(block);
    compressor.end_block();
    block.clear();
  }
  compressor.add(block);
  compressor.finish();
}

}  // namespace

void Archive::read_ids() {
  for (const Folder& folder : {replays_folder, results_folder, problems_folder}) {
    workshop_.alarm.attempt(0, "match ids may repeat", [&] {
      for (const auto& [id, entry] : folder.list(workshop_.disk)) note_id(id);
    });
  }
  workshop_.alarm.attempt(0, "match ids may repeat", [&] {
    stored_id_ = parse_match_id(read_line(workshop_.disk, last_id_path).value_or("")).value_or(0);
    note_id(stored_id_);
  });
}

void Archive::note_id(MatchId id) {
  for (MatchId last = last_id_; last < id && !last_id_.compare_exchange_weak(last, id);) {
  }
}

void Archive::sync_later(MatchId id) {
  workshop_.chores.post([this, id] { sync(id); });
}

// Compression waits behind the results of all matches that have ended by then.
void Archive::finish_later(MatchId id, std::string result) {
  workshop_.chores.post([this, id, result = std::move(result)] {
    sync(id);
    if (unwritten_.size() == unwritten_max) unwritten_.erase(unwritten_.begin());
    unwritten_[id] = result;
    write_results();
  });
}

void Archive::retry_results_later() {
  if (unwritten_count_ == 0 || is_retry_due_.exchange(true)) return;
  workshop_.chores.post([this] {
    is_retry_due_ = false;
    write_results();
  });
}

// Newest first, so that one result that can never be written holds up no later one.
void Archive::write_results() {
  while (!unwritten_.empty()) {
    const MatchId id = unwritten_.rbegin()->first;
    const bool is_written = workshop_.alarm.attempt(id, "the result is not written yet", [&] {
      replace_with_line(workshop_.disk, results_folder.path(id), unwritten_.at(id));
      store_last_id();
    });
    if (!is_written) break;
    unwritten_.erase(id);
    // Whatever is compressed counts as done with, so a later start would not write its result.
    compress_later(id);
  }
  unwritten_count_ = unwritten_.size();
  thin_later();
}

void Archive::compress_later(MatchId id) {
  workshop_.chores.post([this, id] {
    workshop_.alarm.attempt(id, "the recording stays uncompressed", [&] { compress(id); });
  });
}

void Archive::thin_later() {
  if ((!retention_.days && !retention_.gigabytes) || is_thinning_due_.exchange(true)) return;
  workshop_.chores.post([this] {
    is_thinning_due_ = false;
    workshop_.alarm.attempt(0, "old recordings are not deleted", [&] { thin(); });
  });
}

void Archive::sync(MatchId id) {
  workshop_.alarm.attempt(id, "the recording would not survive a power cut", [&] {
    workshop_.disk.open(replays_folder.path(id), Disk::Mode::read)->sync();
  });
}

void Archive::compress(MatchId id) {
  const std::string path = replays_folder.path(id);
  std::unique_ptr<Disk::File> plain;
  try {
    plain = workshop_.disk.open(path, Disk::Mode::read);
  } catch (const NoSuchFile&) {
    return;  // It was never written, or has been deleted since.
  }
  RecordStream records(std::move(plain), path);
  replace_file(workshop_.disk, path, [&](Disk::File& file) { compress_records(records, file); });
}

void Archive::store_last_id() {
  const MatchId id = last_id_;
  if (id == stored_id_) return;
  replace_with_line(workshop_.disk, last_id_path, std::to_string(id));
  stored_id_ = id;
}

// A match is finished once it has a result.
void Archive::thin() {
  Disk& disk = workshop_.disk;
  std::map<MatchId, Disk::Entry> replays = replays_folder.list(disk);
  const std::map<MatchId, Disk::Entry> results = results_folder.list(disk);
  const std::map<MatchId, Disk::Entry> problems = problems_folder.list(disk);
  double bytes = 0;
  std::vector<std::pair<double, MatchId>> endings;
  for (const auto& [id, entry] : replays) bytes += static_cast<double>(entry.size);
  for (const auto& [id, entry] : results) {
    bytes += static_cast<double>(entry.size);
    if (!problems.contains(id)) endings.emplace_back(entry.changed_unix_s, id);
  }
  std::ranges::sort(endings);

  for (const auto& [ended_unix_s, id] : endings) {
    const double days = (workshop_.clock.unix_s() - ended_unix_s) / 86'400;
    if (days <= retention_.days.value_or(days) &&
        bytes / 1e9 <= retention_.gigabytes.value_or(bytes)) {
      break;
    }
    // The recording goes first, since that makes room on a full disk, and its result keeps the id.
    disk.remove(replays_folder.path(id));
    if (id > stored_id_) store_last_id();
    disk.remove(results_folder.path(id));
    bytes -= static_cast<double>(replays[id].size + results.at(id).size);
    workshop_.log.write(LogLevel::debug, {.match_id = id}, "deleted, as the retention asks");
  }
}

}  // namespace broadside
