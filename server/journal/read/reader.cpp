#include "server/journal/read/reader.hpp"

#include <algorithm>
#include <iterator>

#include "common/text.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/format/records.hpp"
#include "server/journal/schema/codec.hpp"

namespace broadside {

struct RecordingReader::Impl {
  Impl(std::unique_ptr<Disk::File> file, std::string name)
      : records(std::move(file), std::move(name)) {}

  template <class Value>
  Value take(Decoded<Value> decoded) {
    if (decoded.has_unknown_value) has_unknown_value = true;
    return std::move(decoded.value);
  }

  void read_header() {
    const std::optional<Record> record = records.next();
    if (!record) throw InputError(records.name() + ": the recording stops before its match begins");
    require(record->kind == RecordKind::header, "the first record");
    header = take(decode_header(record->body));
    if (header.teams > team_count) has_unknown_value = true;
    check_header(header);
  }

  std::optional<RecordingEntry> next() {
    gap.reset();
    while (ticks_taken == ticks.size()) {
      const std::optional<Record> record = records.next();
      if (!record) return std::nullopt;
      require(record->kind != RecordKind::header && !match_state.ending,
              "the order of the records");
      if (is_flush(record->kind)) return read_flush(*record);
      if (record->kind == RecordKind::ticks) {
        ticks = take(decode_ticks(record->body));
        ticks_taken = 0;
      } else {
        std::ranges::move(decode_events(record->body), std::back_inserter(events));
      }
    }
    return read_tick();
  }

  RecordedTick read_tick() {
    RecordedTick tick = std::move(ticks[ticks_taken++]);
    require(tick.tick == next_tick, "the order of the ticks");
    ++*next_tick;
    for (const Command& command : tick.commands) check_command(command);
    return tick;
  }

  RecordedFlush read_flush(const Record& record) {
    RecordedFlush flush = take(decode_flush(record.body));
    if (has_checkpoint(record.kind) && flush.tick > next_tick.value_or(flush.tick)) {
      gap = RecordingGap{*next_tick, flush.tick};
    }
    require(gap || flush.tick == next_tick.value_or(flush.tick), "the tick of a flush");
    require(flush.checkpoint.empty() != has_checkpoint(record.kind), "the kind of a flush");
    require(flush.delta.ending.has_value() == (record.kind == RecordKind::ending), "the ending");
    next_tick = flush.tick;
    if (has_checkpoint(record.kind)) match_state = {};
    apply_change(flush.delta, match_state);
    check_match_state_delta(flush.delta, header);
    flush.events.insert(flush.events.begin(), events.begin(), events.end());
    events.clear();
    return flush;
  }

  RecordStream records;
  RecordingHeader header;
  MatchState match_state;
  std::optional<RecordingGap> gap;
  std::optional<std::uint32_t> next_tick = 0;  // None after a skip.
  std::vector<RecordedTick> ticks;             // Those of the last record of ticks.
  std::size_t ticks_taken = 0;
  std::vector<EncodedEvent> events;  // Those that were recorded ahead of their flush.
  bool has_unknown_value = false;
};

RecordingReader::RecordingReader(const std::filesystem::path& file)
    : RecordingReader(open_dir_read_only({})->open(file.string(), Disk::Mode::read),
                      printable(file.string())) {}

RecordingReader::RecordingReader(std::unique_ptr<Disk::File> file, std::string name)
    : impl_(std::make_unique<Impl>(std::move(file), std::move(name))) {
  try {
    impl_->read_header();
  } catch (const Malformed& error) {
    refuse(error.what());
  }
}

RecordingReader::RecordingReader(RecordingReader&&) noexcept = default;
RecordingReader::~RecordingReader() = default;

const RecordingHeader& RecordingReader::header() const { return impl_->header; }
const MatchState& RecordingReader::match_state() const { return impl_->match_state; }
std::optional<RecordingGap> RecordingReader::gap() const { return impl_->gap; }
bool RecordingReader::is_torn() const { return impl_->records.is_torn(); }

std::optional<RecordingEntry> RecordingReader::next() {
  try {
    return impl_->next();
  } catch (const Malformed& error) {
    refuse(error.what());
  }
}

void RecordingReader::require_known_values() const {
  if (impl_->has_unknown_value) refuse_unknown_value(impl_->records.name());
}

void RecordingReader::skip_to(std::uint64_t offset) {
  impl_->records.skip_to(offset);
  impl_->next_tick.reset();
}

void RecordingReader::stop_at(std::uint64_t offset) { impl_->records.stop_at(offset); }

void RecordingReader::refuse(std::string_view cause) const { impl_->records.refuse(cause); }

}  // namespace broadside
