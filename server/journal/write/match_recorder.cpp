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
  MatchRecorder(JournalContext& context, Archive& archive, const RecordingHeader& header,
                std::shared_ptr<FileAppender> appender, bool is_rebuilt)
      : context_(context),
        archive_(archive),
        id_(header.match_id),
        plan_(header.plan),
        began_unix_s_(header.began_unix_s),
        appender_(std::move(appender)) {
    if (!is_rebuilt) return;
    restarted_by_ = this_server_version();
    send({});  // Cuts off a torn tail.
  }

  ~MatchRecorder() override { appender_->release(); }

  void record_tick(std::span<const Command> commands, const Battle& battle) override {
    if (is_closed_) return;
    if (ticks_.bytes.empty()) ticks_(battle.state().tick - 1);
    ticks_(commands, digest_state(battle.state()));
    if (ticks_.bytes.size() < batch_bytes) return;
    add_ticks();
    send({});
  }

  void flush(std::span<const EncodedEvent> events, const MatchState& match_state,
             const Battle& battle, Done done) override {
    if (is_closed_) return skip(std::move(done));
    RecordedFlush flush{battle.state().tick, context_.clock.unix_s()};
    if (match_state.ending) {
      flush.result = result_json(id_, plan_, began_unix_s_, flush.unix_s, match_state, battle);
    }
    add_ticks();
    flush.events = add_surplus(events);
    if (match_state.ending || is_due(snapshot_tick_, snapshot_interval_s, flush.tick)) {
      flush.snapshot = encode_snapshot(battle);
      snapshot_tick_ = flush.tick;
    }
    add_flush(flush, match_state, battle);
    if (match_state.ending) return finish(std::move(flush.result), std::move(done));
    send(std::move(done));
  }

  void retry(const MatchState& match_state, const Battle& battle) override {
    if (is_closed_ || !is_retry_due()) return;
    add_unsent_checkpoint(match_state, battle);
    send({});
  }

  void save(const MatchState& match_state, const Battle& battle, Done done) override {
    if (is_closed_ || match_state.ending) return skip(std::move(done));
    add_unsent_checkpoint(match_state, battle);
    close([&archive = archive_, appender = appender_, id = id_,
           done = std::move(done)](bool is_safe) {
      archive.on_match_saved(id, appender, is_safe);
      if (done) done();
    });
  }

  bool is_recording() const override { return !appender_->is_failing(); }

 private:
  bool is_due(std::optional<std::uint32_t> last_tick, double interval_s, std::uint32_t tick) const {
    return !last_tick || plan_.battle.time_s(tick - *last_tick) >= interval_s;
  }

  bool is_retry_due() const {
    return appender_->is_failing() && context_.clock.now() >= next_retry_;
  }

  void add_ticks() {
    if (ticks_.bytes.empty()) return;
    batch_.emplace_back(RecordKind::ticks, ticks_.bytes);
    ticks_.bytes.clear();
  }

  // Returns the rest, which fits in the flush's own record.
  std::vector<EncodedEvent> add_surplus(std::span<const EncodedEvent> events) {
    auto first = events.begin();
    std::size_t bytes = 0;
    for (auto encoded = events.begin(); encoded != events.end(); ++encoded) {
      if (bytes >= batch_bytes) {
        Packer surplus;
        while (first != encoded) surplus(*first++);
        batch_.emplace_back(RecordKind::events, std::move(surplus.bytes));
        bytes = 0;
      }
      bytes += encoded->bytes->size();
    }
    return {first, events.end()};
  }

  void add_flush(RecordedFlush& flush, const MatchState& match_state, const Battle& battle) {
    RecordKind kind = RecordKind::flush;
    if (match_state.ending || flush.is_save || is_retry_due() ||
        is_due(checkpoint_tick_, checkpoint_interval_s, flush.tick)) {
      kind = match_state.ending ? RecordKind::ending : RecordKind::checkpoint;
      flush.checkpoint = save_state(battle.state());
      checkpoint_tick_ = flush.tick;
      if (appender_->is_failing()) next_retry_ = context_.clock.now() + checkpoint_retry_interval;
      match_state_ = {};
    }
    flush.restarted_by = std::exchange(restarted_by_, {});
    batch_.emplace_back(kind, pack(flush, update_and_diff(match_state_, match_state)));
  }

  void add_unsent_checkpoint(const MatchState& match_state, const Battle& battle) {
    RecordedFlush flush{
        .tick = battle.state().tick, .unix_s = context_.clock.unix_s(), .is_save = true};
    add_ticks();
    add_flush(flush, match_state, battle);
  }

  void finish(std::string result, Done done) {
    archive_.on_match_ended(id_, plan_.key, result);
    appender_->release();
    close([&archive = archive_, appender = appender_, id = id_, result = std::move(result),
           done = std::move(done)](bool is_safe) {
      archive.finish_later(id, result, is_safe ? nullptr : appender);
      if (done) done();
    });
  }

  void send(Done then) { appender_->write(std::exchange(batch_, {}), std::move(then)); }

  void close(std::function<void(bool)> then) {
    is_closed_ = true;
    appender_->close(std::exchange(batch_, {}), std::move(then));
  }

  void skip(Done done) {
    if (done) context_.writer.post(std::move(done));
  }

  JournalContext& context_;
  Archive& archive_;
  const MatchId id_;
  const MatchPlan plan_;
  const double began_unix_s_;
  std::shared_ptr<FileAppender> appender_;
  FileAppender::Batch batch_;  // For the next write.
  Packer ticks_;               // The body of the next record of them.
  MatchState match_state_;     // As the recording has it.
  std::optional<std::uint32_t> checkpoint_tick_;
  std::optional<std::uint32_t> snapshot_tick_;
  Instant next_retry_ = Instant::min();
  std::string restarted_by_;
  bool is_closed_ = false;
};

}  // namespace

std::unique_ptr<Recorder> make_recorder(JournalContext& context, Archive& archive,
                                        ContentStore& content,
                                        std::shared_ptr<const Catalog> catalog,
                                        const RecordingHeader& header, ResumePoint start) {
  auto appender = std::make_shared<FileAppender>(context, content, std::move(catalog),
                                                 header.match_id, pack(header), start);
  return std::make_unique<MatchRecorder>(context, archive, header, std::move(appender),
                                         start.size > 0);
}

}  // namespace broadside
