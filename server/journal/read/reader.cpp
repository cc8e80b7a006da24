#include "server/journal/read/reader.hpp"

#include <algorithm>
#include <iterator>

#include "common/text.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/malformed.hpp"

namespace broadside {

template <class Value>
Value RecordingReader::take(Decoded<Value> decoded) {
  if (decoded.has_unknown_value) has_unknown_value_ = true;
  return std::move(decoded.value);
}

RecordingReader::RecordingReader(const std::filesystem::path& file)
    : RecordingReader(open_dir_read_only({})->open(file.string(), Disk::Mode::read),
                      printable(file.string())) {}

RecordingReader::RecordingReader(std::unique_ptr<Disk::File> file, std::string name)
    : records_(std::move(file), std::move(name)) {
  try {
    const std::optional<Record> record = records_.next();
    if (!record) {
      throw InputError(records_.name() + ": the recording stops before its match begins");
    }
    require(record->kind == RecordKind::header, "the first record");
    header_ = take(decode_header(record->body));
    if (header_.teams > team_count) has_unknown_value_ = true;
    check_header(header_);
  } catch (const Malformed& error) {
    refuse(error.what());
  }
}

std::optional<RecordingEntry> RecordingReader::next() try {
  gap_.reset();
  while (ticks_taken_ == ticks_.size()) {
    const std::optional<Record> record = records_.next();
    if (!record) return std::nullopt;
    require(record->kind != RecordKind::header && !match_state_.ending, "the order of the records");
    if (is_flush(record->kind)) return read_flush(*record);
    if (record->kind == RecordKind::ticks) {
      ticks_ = take(decode_ticks(record->body));
      ticks_taken_ = 0;
    } else {
      std::ranges::move(decode_events(record->body), std::back_inserter(events_));
    }
  }
  return read_tick();
} catch (const Malformed& error) {
  refuse(error.what());
}

RecordedTick RecordingReader::read_tick() {
  RecordedTick tick = std::move(ticks_[ticks_taken_++]);
  require(tick.tick == next_tick_, "the order of the ticks");
  ++*next_tick_;
  for (const Command& command : tick.commands) check_command(command);
  return tick;
}

RecordedFlush RecordingReader::read_flush(const Record& record) {
  RecordedFlush flush = take(decode_flush(record.body));
  if (has_checkpoint(record.kind) && flush.tick > next_tick_.value_or(flush.tick)) {
    gap_ = RecordingGap{*next_tick_, flush.tick};
  }
  require(gap_ || flush.tick == next_tick_.value_or(flush.tick), "the tick of a flush");
  require(flush.checkpoint.empty() != has_checkpoint(record.kind), "the kind of a flush");
  require(flush.delta.ending.has_value() == (record.kind == RecordKind::ending), "the ending");
  next_tick_ = flush.tick;
  if (has_checkpoint(record.kind)) match_state_ = {};
  apply_change(flush.delta, match_state_);
  check_match_state_delta(flush.delta, header_);
  flush.events.insert(flush.events.begin(), events_.begin(), events_.end());
  events_.clear();
  return flush;
}

void RecordingReader::require_known_values() const {
  if (has_unknown_value_) refuse_unknown_value(records_.name());
}

void RecordingReader::skip_to(std::uint64_t offset) {
  records_.skip_to(offset);
  next_tick_.reset();
}

}  // namespace broadside
