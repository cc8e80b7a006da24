#include "server/journal/write/match_recorder.hpp"

#include "server/battle/saved_state.hpp"
#include "server/journal/format/digest.hpp"
#include "server/journal/format/fields.hpp"
#include "server/journal/format/result_json.hpp"
#include "server/journal/format/wire_messages.hpp"

namespace broadside {
namespace {

// Both in match time. Only a flush can be rebuilt, so only a flush gets either.
constexpr double checkpoint_interval_s = 10;
constexpr double snapshot_interval_s = 0.5;

// How often a match whose writes fail offers the disk a checkpoint.
constexpr std::chrono::milliseconds checkpoint_retry_interval{500};

// Ticks and news go out in records of about this size, if there is so much before a flush.
constexpr std::size_t batch_bytes = 256 << 10;

class MatchRecorder final : public Recorder {
 public:
  MatchRecorder(Workshop& workshop, Archive& archive, const RecordingHeader& header,
                std::shared_ptr<Tape> tape, bool is_rebuilt)
      : workshop_(workshop),
        archive_(archive),
        id_(header.match_id),
        plan_(header.plan),
        began_unix_s_(header.began_unix_s),
        tape_(std::move(tape)) {
    if (!is_rebuilt) return;
    restarted_by_ = this_server_version();
    send({});  // Cuts off a torn tail.
  }

  ~MatchRecorder() override { tape_->release(); }

  void note_tick(std::span<const Command> commands, const Match& match) override {
    if (is_closed_) return;
    if (ticks_.bytes.empty()) ticks_(match.state().tick - 1);
    ticks_(commands, digest_state(match.state()));
    if (ticks_.bytes.size() < batch_bytes) return;
    add_ticks();
    send({});
  }

  void flush(std::span<const Notice> news, const RoomState& room, const Match& match,
             Done done) override {
    if (is_closed_) return skip(std::move(done));
    RecordedFlush flush{match.state().tick, workshop_.clock.unix_s()};
    if (room.ending) {
      flush.result = result_json(id_, plan_, began_unix_s_, flush.unix_s, room, match);
    }
    add_ticks();
    flush.news = add_surplus(news);
    if (room.ending || is_due(snapshot_tick_, snapshot_interval_s, flush.tick)) {
      flush.snapshot = encode_snapshot(match);
      snapshot_tick_ = flush.tick;
    }
    add_flush(flush, room, match);
    if (room.ending) return finish(std::move(flush.result), std::move(done));
    send(std::move(done));
  }

  void retry(const RoomState& room, const Match& match) override {
    if (is_closed_ || !is_retry_due()) return;
    add_unsent_checkpoint(room, match);
    send({});
  }

  void save(const RoomState& room, const Match& match, Done done) override {
    if (is_closed_ || room.ending) return skip(std::move(done));
    add_unsent_checkpoint(room, match);
    close([&archive = archive_, tape = tape_, id = id_, done = std::move(done)](bool is_safe) {
      archive.note_saved(id, tape, is_safe);
      if (done) done();
    });
  }

  bool is_recording() const override { return !tape_->is_lost(); }

 private:
  bool is_due(std::optional<std::uint32_t> last_tick, double interval_s, std::uint32_t tick) const {
    return !last_tick || plan_.battle.time_s(tick - *last_tick) >= interval_s;
  }

  bool is_retry_due() const { return tape_->is_lost() && workshop_.clock.now() >= next_retry_; }

  void add_ticks() {
    if (ticks_.bytes.empty()) return;
    batch_.emplace_back(RecordKind::ticks, ticks_.bytes);
    ticks_.bytes.clear();
  }

  // Returns the rest, which fits in the flush's own record.
  std::vector<Notice> add_surplus(std::span<const Notice> news) {
    auto first = news.begin();
    std::size_t bytes = 0;
    for (auto notice = news.begin(); notice != news.end(); ++notice) {
      if (bytes >= batch_bytes) {
        Packer surplus;
        while (first != notice) surplus(*first++);
        batch_.emplace_back(RecordKind::news, std::move(surplus.bytes));
        bytes = 0;
      }
      bytes += notice->bytes->size();
    }
    return {first, news.end()};
  }

  void add_flush(RecordedFlush& flush, const RoomState& room, const Match& match) {
    RecordKind kind = RecordKind::flush;
    if (room.ending || flush.is_save || is_retry_due() ||
        is_due(checkpoint_tick_, checkpoint_interval_s, flush.tick)) {
      kind = room.ending ? RecordKind::ending : RecordKind::checkpoint;
      flush.checkpoint = save_state(match.state());
      checkpoint_tick_ = flush.tick;
      if (tape_->is_lost()) next_retry_ = workshop_.clock.now() + checkpoint_retry_interval;
      room_ = {};
    }
    flush.restarted_by = std::exchange(restarted_by_, {});
    batch_.emplace_back(kind, pack(flush, catch_up(room_, room)));
  }

  void add_unsent_checkpoint(const RoomState& room, const Match& match) {
    RecordedFlush flush{
        .tick = match.state().tick, .unix_s = workshop_.clock.unix_s(), .is_save = true};
    add_ticks();
    add_flush(flush, room, match);
  }

  void finish(std::string result, Done done) {
    archive_.note_result(id_, plan_.key, result);
    tape_->release();
    close([&archive = archive_, tape = tape_, id = id_, result = std::move(result),
           done = std::move(done)](bool is_safe) {
      archive.finish_later(id, result, is_safe ? nullptr : tape);
      if (done) done();
    });
  }

  void send(Done then) { tape_->write(std::exchange(batch_, {}), std::move(then)); }

  void close(std::function<void(bool)> then) {
    is_closed_ = true;
    tape_->close(std::exchange(batch_, {}), std::move(then));
  }

  void skip(Done done) {
    if (done) workshop_.writer.post(std::move(done));
  }

  Workshop& workshop_;
  Archive& archive_;
  const MatchId id_;
  const MatchPlan plan_;
  const double began_unix_s_;
  std::shared_ptr<Tape> tape_;
  Tape::Batch batch_;  // For the next write.
  Packer ticks_;       // The body of the next record of them.
  RoomState room_;     // As the recording has it.
  std::optional<std::uint32_t> checkpoint_tick_;
  std::optional<std::uint32_t> snapshot_tick_;
  Instant next_retry_ = Instant::min();
  std::string restarted_by_;
  bool is_closed_ = false;
};

}  // namespace

std::unique_ptr<Recorder> make_recorder(Workshop& workshop, Archive& archive, ContentStore& content,
                                        std::shared_ptr<const Catalog> catalog,
                                        const RecordingHeader& header, ResumePoint start) {
  auto tape = std::make_shared<Tape>(workshop, content, std::move(catalog), header.match_id,
                                     pack(header), start);
  return std::make_unique<MatchRecorder>(workshop, archive, header, std::move(tape),
                                         start.size > 0);
}

}  // namespace broadside
