#include "server/journal/match_recorder.hpp"

#include "server/battle/saved_state.hpp"
#include "server/journal/digest.hpp"
#include "server/journal/fields.hpp"
#include "server/journal/records.hpp"
#include "server/journal/result_json.hpp"
#include "server/journal/tape.hpp"
#include "server/journal/wire_parts.hpp"

namespace broadside {
namespace {

// Both in match time. Only a flush can be rebuilt, so only a flush gets either.
constexpr double checkpoint_interval_s = 10;
constexpr double snapshot_interval_s = 0.5;

// Ticks and news go out in records of about this size, if there is so much before a flush.
constexpr std::size_t batch_bytes = 256 << 10;

class MatchRecorder final : public Recorder {
 public:
  MatchRecorder(Workshop& workshop, Archive& archive, RecordingHeader header, std::uint64_t size)
      : workshop_(workshop),
        archive_(archive),
        header_(std::move(header)),
        tape_(std::make_shared<Tape>(workshop, header_.match_id, size)),
        sent_bytes_(size) {
    if (size == 0) {
      out_ = recording_preamble;
      add_record(RecordKind::header, pack(header_));
    } else {
      restarted_by_ = this_server_version();
      send({});  // Cuts off a torn tail.
    }
  }

  ~MatchRecorder() override { tape_->release(); }

  void note_tick(std::span<const Command> commands, const Match& match) override {
    if (has_ended_ || tape_->is_lost()) return;
    if (ticks_.bytes.empty()) ticks_(match.state().tick - 1);
    ticks_(commands, digest_state(match.state()));
    if (ticks_.bytes.size() < batch_bytes) return;
    add_ticks();
    send({});
  }

  void flush(std::span<const Notice> news, const RoomState& room, const Match& match,
             Done done) override {
    if (has_ended_) return send(std::move(done));
    RecordedFlush flush{match.state().tick, workshop_.clock.unix_s()};
    if (room.ending) flush.result = result_json(header_, room, match, flush.unix_s);
    if (!tape_->is_lost()) {
      add_ticks();
      flush.news = add_surplus(news);
      if (room.ending || is_due(snapshot_tick_, snapshot_interval_s, flush.tick)) {
        flush.snapshot = encode_snapshot(match);
        snapshot_tick_ = flush.tick;
      }
      add_flush(flush, room, match);
    }
    if (room.ending) return finish(std::move(flush.result), std::move(done));
    send(std::move(done));
  }

  void save(const RoomState& room, const Match& match, Done done) override {
    if (has_ended_ || room.ending) return send(std::move(done));
    if (!tape_->is_lost()) {
      RecordedFlush flush{
          .tick = match.state().tick, .unix_s = workshop_.clock.unix_s(), .is_save = true};
      add_ticks();
      add_flush(flush, room, match);
    }
    send([&workshop = workshop_, &archive = archive_, tape = tape_, id = header_.match_id,
          done = std::move(done)] {
      if (tape->is_lost()) {
        ++workshop.unsaved_matches;
        workshop.log.write(LogLevel::error, {id},
                           "not saved: a restart takes it up from where its recording stops");
      } else {
        archive.sync_later(id);
      }
      if (done) done();
    });
  }

  bool is_recording() const override { return !tape_->is_lost(); }

 private:
  bool is_due(std::optional<std::uint32_t> last_tick, double interval_s, std::uint32_t tick) const {
    return !last_tick || header_.plan.battle.time_s(tick - *last_tick) >= interval_s;
  }

  void add_record(RecordKind kind, std::string_view body) {
    if (body.size() > record_bytes_max) return tape_->lose("its state is too large");
    append_record({kind, sent_bytes_ + out_.size(), body}, out_);
  }

  void add_ticks() {
    if (!ticks_.bytes.empty()) add_record(RecordKind::ticks, ticks_.bytes);
    ticks_.bytes.clear();
  }

  // Returns the rest, which fits in the flush's own record.
  std::vector<Notice> add_surplus(std::span<const Notice> news) {
    auto first = news.begin();
    std::size_t bytes = 0;
    for (auto notice = news.begin(); notice != news.end(); ++notice) {
      if (bytes >= batch_bytes) {
        Packer batch;
        while (first != notice) batch(*first++);
        add_record(RecordKind::news, batch.bytes);
        bytes = 0;
      }
      bytes += notice->bytes->size();
    }
    return {first, news.end()};
  }

  void add_flush(RecordedFlush& flush, const RoomState& room, const Match& match) {
    RecordKind kind = RecordKind::flush;
    if (room.ending || flush.is_save ||
        is_due(checkpoint_tick_, checkpoint_interval_s, flush.tick)) {
      kind = room.ending ? RecordKind::ending : RecordKind::checkpoint;
      flush.checkpoint = save_state(match.state());
      checkpoint_tick_ = flush.tick;
      room_ = {};
    }
    flush.restarted_by = std::exchange(restarted_by_, {});
    add_record(kind, pack(flush, catch_up(room_, room)));
  }

  void finish(std::string result, Done done) {
    has_ended_ = true;
    tape_->release();
    send([&archive = archive_, id = header_.match_id, result = std::move(result),
          done = std::move(done)] {
      archive.finish_later(id, result);
      if (done) done();
    });
  }

  void send(Done then) {
    sent_bytes_ += out_.size();
    tape_->write(std::exchange(out_, {}), std::move(then));
  }

  Workshop& workshop_;
  Archive& archive_;
  RecordingHeader header_;
  std::shared_ptr<Tape> tape_;
  std::uint64_t sent_bytes_;
  std::string out_;  // Whole records, for the next write.
  Packer ticks_;     // The body of the next record of them.
  RoomState room_;   // As the recording has it.
  std::optional<std::uint32_t> checkpoint_tick_;
  std::optional<std::uint32_t> snapshot_tick_;
  std::string restarted_by_;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Recorder> make_recorder(Workshop& workshop, Archive& archive,
                                        RecordingHeader header, std::uint64_t size) {
  return std::make_unique<MatchRecorder>(workshop, archive, std::move(header), size);
}

}  // namespace broadside
