#include "server/journal/read/reader.hpp"

#include "common/text.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/fields.hpp"
#include "server/journal/format/records.hpp"

namespace broadside {

struct RecordingReader::Parts {
  Parts(std::unique_ptr<Disk::File> file, std::string name)
      : records(std::move(file), std::move(name)) {}

  void read_header() {
    const std::optional<Record> record = records.next();
    if (!record) throw InputError(records.name() + ": the recording stops before its match begins");
    require(record->kind == RecordKind::header, "the first record");
    header = unpack<RecordingHeader>(record->body);
    check_header(header);
  }

  std::optional<RecordingEntry> next() {
    gap.reset();
    while (ticks.bytes.empty()) {
      const std::optional<Record> record = records.next();
      if (!record) return std::nullopt;
      require(record->kind != RecordKind::header && !room.ending, "the order of the records");
      if (is_flush(record->kind)) return read_flush(*record);
      if (record->kind == RecordKind::ticks) {
        ticks.bytes = record->body;
        require(ticks.take<std::uint32_t>() == next_tick, "the order of the ticks");
      } else {
        for (Unpacker body{record->body}; !body.bytes.empty();) body(news.emplace_back());
      }
    }
    return read_tick();
  }

  RecordedTick read_tick() {
    RecordedTick tick{(*next_tick)++};
    ticks(tick.commands, tick.digest);
    for (const Command& command : tick.commands) check_command(command);
    return tick;
  }

  RecordedFlush read_flush(const Record& record) {
    auto [flush, change] = unpack<std::pair<RecordedFlush, RoomChange>>(record.body);
    if (has_checkpoint(record.kind) && flush.tick > next_tick.value_or(flush.tick)) {
      gap = RecordingGap{*next_tick, flush.tick};
    }
    require(gap || flush.tick == next_tick.value_or(flush.tick), "the tick of a flush");
    require(flush.checkpoint.empty() != has_checkpoint(record.kind), "the kind of a flush");
    require(change.ending.has_value() == (record.kind == RecordKind::ending), "the ending");
    next_tick = flush.tick;
    if (has_checkpoint(record.kind)) room = {};
    apply_change(change, room);
    check_room_change(change, header);
    flush.news.insert(flush.news.begin(), news.begin(), news.end());
    news.clear();
    return std::move(flush);
  }

  RecordStream records;
  RecordingHeader header;
  RoomState room;
  std::optional<RecordingGap> gap;
  std::optional<std::uint32_t> next_tick = 0;  // None after a skip.
  Unpacker ticks;                              // What is left of the last record of them.
  std::vector<Notice> news;                    // What has come ahead of its flush.
};

RecordingReader::RecordingReader(const std::filesystem::path& file)
    : RecordingReader(look_into_dir({})->open(file.string(), Disk::Mode::read),
                      printable(file.string())) {}

RecordingReader::RecordingReader(std::unique_ptr<Disk::File> file, std::string name)
    : parts_(std::make_unique<Parts>(std::move(file), std::move(name))) {
  try {
    parts_->read_header();
  } catch (const Malformed& error) {
    refuse(error.what());
  }
}

RecordingReader::RecordingReader(RecordingReader&&) noexcept = default;
RecordingReader::~RecordingReader() = default;

const RecordingHeader& RecordingReader::header() const { return parts_->header; }
const RoomState& RecordingReader::room() const { return parts_->room; }
std::optional<RecordingGap> RecordingReader::gap() const { return parts_->gap; }
bool RecordingReader::is_torn() const { return parts_->records.is_torn(); }

std::optional<RecordingEntry> RecordingReader::next() {
  try {
    return parts_->next();
  } catch (const Malformed& error) {
    refuse(error.what());
  }
}

void RecordingReader::skip_to(std::uint64_t offset) {
  parts_->records.skip_to(offset);
  parts_->next_tick.reset();
}

void RecordingReader::stop_at(std::uint64_t offset) { parts_->records.stop_at(offset); }

void RecordingReader::refuse(std::string_view cause) const { parts_->records.refuse(cause); }

}  // namespace broadside
