#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/journal/format/compression.hpp"

// A recording is a preamble and then records. Each is its kind in a byte, the size of its body, a
// checksum of those two, the body, and a checksum of that. The numbers have 32 bits, lowest first.
// A checksum is the low half of an XXH3 whose seed is the record's offset.
namespace broadside {

inline constexpr std::string_view recording_preamble{"BSRP\1\0\0\0", 8};  // The version is 1.

// A checkpoint of a million shells fits.
inline constexpr std::size_t record_bytes_max = 256 << 20;

enum class RecordKind : std::uint8_t {
  header = 1,  // A RecordingHeader.
  ticks,       // The first one's number, and then each one's commands and digest.
  events,      // Notices that belong to the next flush, and are too many for it.
  flush,  // A RecordedFlush and a MatchStateDelta. What follows the last of these does not count.
  checkpoint,  // A flush with a checkpoint, whose change is from an empty room.
  ending,      // A checkpoint that ends the match.
};

constexpr bool has_checkpoint(RecordKind kind) {
  return kind == RecordKind::checkpoint || kind == RecordKind::ending;
}

constexpr bool is_flush(RecordKind kind) {
  return kind == RecordKind::flush || has_checkpoint(kind);
}

struct Record {
  RecordKind kind;
  std::uint64_t offset;
  std::string_view body;
};

void append_record(const Record& record, std::string& out);

class RecordStream {
 public:
  // Throws InputError if the file is not a recording, or is of an unknown version.
  RecordStream(std::unique_ptr<Disk::File> file, std::string name);

  // It lasts until the next. None at the end or at a torn tail. Throws DamagedRecording.
  std::optional<Record> next();

  void skip_to(std::uint64_t offset) { bytes_.skip_to(offset); }
  void stop_at(std::uint64_t offset) { end_offset_ = offset; }
  std::uint64_t offset() const { return bytes_.offset(); }
  bool is_torn() const { return is_torn_; }
  const std::string& name() const { return name_; }

  // For something that is wrong with the last record.
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  void read_preamble();
  std::optional<Record> read_record();
  std::nullopt_t torn_or_damaged(std::string_view checked_bytes);

  ByteStream bytes_;
  std::string name_;
  std::uint64_t record_offset_ = 0;
  std::optional<std::uint64_t> end_offset_;
  bool is_torn_ = false;
};

}  // namespace broadside
