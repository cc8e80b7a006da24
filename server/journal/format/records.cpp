#include "server/journal/format/records.hpp"

#include <cstring>

#include <fmt/core.h>
#define XXH_INLINE_ALL  // Checksums take a quarter less time than with the shared library.
#include <xxhash.h>

#include "server/journal/format/malformed.hpp"
#include "server/journal/version1/version1.hpp"

namespace broadside {
namespace {

constexpr std::size_t word_bytes = 4;
constexpr std::size_t prefix_bytes = 1 + word_bytes;  // The kind and the size.

std::uint32_t checksum(std::string_view bytes, std::uint64_t offset) {
  return static_cast<std::uint32_t>(XXH3_64bits_withSeed(bytes.data(), bytes.size(), offset));
}

void append_word(std::uint32_t word, std::string& out) {
  out.append(reinterpret_cast<const char*>(&word), word_bytes);
}

std::uint32_t word_at(std::string_view bytes, std::size_t index) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + index, word_bytes);
  return word;
}

bool ends_in_its_checksum(std::string_view bytes, std::uint64_t offset) {
  const std::size_t size = bytes.size() - word_bytes;
  return checksum(bytes.substr(0, size), offset) == word_at(bytes, size);
}

bool is_all_zero(std::string_view bytes) { return bytes.find_first_not_of('\0') == bytes.npos; }

}  // namespace

void append_record(const Record& record, std::string& out) {
  out.push_back(static_cast<char>(record.kind));
  append_word(static_cast<std::uint32_t>(record.body.size()), out);
  append_word(checksum(std::string_view(out).substr(out.size() - prefix_bytes), record.offset),
              out);
  out += record.body;
  append_word(checksum(record.body, record.offset), out);
}

RecordStream::RecordStream(std::unique_ptr<Disk::File> file, std::string name)
    : bytes_(std::move(file)), name_(std::move(name)) {
  try {
    read_preamble();
  } catch (const Malformed& error) {
    refuse(error.what());
  }
}

void RecordStream::read_preamble() {
  const std::string_view preamble = bytes_.take(recording_preamble.size());
  if (recording_preamble.starts_with(preamble) ||
      version1::recording_preamble.starts_with(preamble)) {
    is_torn_ = preamble.size() < recording_preamble.size();
    is_version_1_ = preamble == version1::recording_preamble;
  } else if (preamble.size() == recording_preamble.size() &&
             preamble.starts_with(recording_preamble.substr(0, word_bytes))) {
    throw InputError(fmt::format(
        "{}: the recording has format version {}, which this Broadside does not know; use a newer "
        "one",
        name_, word_at(preamble, word_bytes)));
  } else {
    throw InputError(name_ +
                     ": this is not a recording; those are replays/*.bsr in a data directory");
  }
}

std::optional<Record> RecordStream::next() {
  if (is_torn_ || bytes_.offset() == end_offset_) return std::nullopt;
  record_offset_ = bytes_.offset();
  try {
    return read_record();
  } catch (const Malformed& error) {
    refuse(error.what());
  }
}

std::optional<Record> RecordStream::read_record() {
  const std::string_view prefix = bytes_.take(prefix_bytes + word_bytes);
  if (prefix.size() < prefix_bytes + word_bytes) {
    is_torn_ = !prefix.empty();
    return std::nullopt;
  }
  if (!ends_in_its_checksum(prefix, record_offset_)) return torn_or_damaged(prefix);
  const auto kind = static_cast<RecordKind>(prefix.front());
  const std::size_t size = word_at(prefix, 1);
  require(kind >= RecordKind::header && kind <= RecordKind::ending, "a record's kind");
  require(size <= record_bytes_max, "a record's size");

  const std::string_view rest = bytes_.take(size + word_bytes);
  if (rest.size() < size + word_bytes) {
    is_torn_ = true;
    return std::nullopt;
  }
  if (!ends_in_its_checksum(rest, record_offset_)) return torn_or_damaged(rest);
  if (!is_version_1_) return Record{kind, record_offset_, rest.substr(0, size)};
  converted_body_ = version1::convert_record(kind, rest.substr(0, size));
  return Record{kind, record_offset_, converted_body_};
}

// After a power cut, a file may have its full length and yet end in zeros. Those can begin
// anywhere, even inside the checksum that ends these bytes.
std::nullopt_t RecordStream::torn_or_damaged(std::string_view checked_bytes) {
  const std::size_t size = checked_bytes.size() - word_bytes;
  std::string expected;
  append_word(checksum(checked_bytes.substr(0, size), record_offset_), expected);
  const std::string_view found = checked_bytes.substr(size);
  require(expected.starts_with(found.substr(0, found.find_last_not_of('\0') + 1)), "a checksum");
  for (auto rest = bytes_.take(1 << 16); !rest.empty(); rest = bytes_.take(1 << 16)) {
    require(is_all_zero(rest), "a checksum");
  }
  is_torn_ = true;
  return std::nullopt;
}

void RecordStream::refuse(std::string_view cause) const {
  throw DamagedRecording(
      fmt::format("{}: the recording is damaged at byte {}, where {}; restore it from another copy",
                  name_, record_offset_, cause));
}

void copy_records(RecordStream& records, const std::function<void(std::string_view)>& write_block) {
  constexpr std::size_t block_bytes = 64 << 10;
  std::uint64_t written = 0;
  std::string block(recording_preamble);
  while (const std::optional<Record> record = records.next()) {
    append_record({record->kind, written + block.size(), record->body}, block);
    if (block.size() < block_bytes && record->kind != RecordKind::header) continue;
    write_block(block);
    written += block.size();
    block.clear();
  }
  write_block(block);
}

}  // namespace broadside
