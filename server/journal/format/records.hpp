#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "server/journal/format/compression.hpp"

// A recording is a preamble and then records. Each is its kind in a byte, the size of its body, a
// checksum of those two, the body, and a checksum of that. The numbers have 32 bits, lowest first.
// A checksum is the low half of an XXH3 whose seed is the record's offset.
namespace broadside {

// A recording is corrupt. The message names the file, the offset and the cause.
class DamagedRecording : public InputError {
 public:
  using InputError::InputError;
};

inline constexpr std::string_view recording_preamble{"BSRP\2\0\0\0", 8};  // The version is 2.

// This is enough for a checkpoint with a million shells.
inline constexpr std::size_t record_bytes_max = 512 << 20;

inline constexpr std::size_t record_frame_bytes = 13;  // All of a record but its body.

// Each comment names the record's message in schema/storage.proto.
enum class RecordKind : std::uint8_t {
  header = 1,  // RecordingHeader.
  ticks,       // Ticks.
  events,      // Events that belong to the next flush, and are too many for its record.
  flush,       // RecordedFlush. Recovery ignores whatever follows the last flush.
  checkpoint,  // RecordedFlush, with a checkpoint.
  ending,      // RecordedFlush, with a checkpoint and the end of the match.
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

// Reads the records of a file of any known version. Their bodies are always in the current version,
// and their offsets are those in the file.
class RecordStream {
 public:
  // Throws InputError if the file is not a recording, or is of an unknown version.
  RecordStream(std::unique_ptr<Disk::File> file, std::string name);

  // The record is valid until the next call. Returns none at the end or at a torn tail. Throws
  // DamagedRecording.
  std::optional<Record> next();

  void skip_to(std::uint64_t offset) { bytes_.skip_to(offset); }
  void stop_at(std::uint64_t offset) { end_offset_ = offset; }
  std::uint64_t offset() const { return bytes_.offset(); }
  bool is_torn() const { return is_torn_; }
  bool is_outdated() const { return is_version_1_; }
  const std::string& name() const { return name_; }

  // Throws DamagedRecording for the last record.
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
  bool is_version_1_ = false;
  std::string converted_body_;
};

// Writes the records as a recording of the current version, up to any torn tail. The header is a
// block of its own, and the others have about 64 KiB. Throws DamagedRecording.
void copy_records(RecordStream& records, const std::function<void(std::string_view)>& write_block);

}  // namespace broadside
