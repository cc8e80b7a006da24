#include "server/journal/write/recorder.hpp"

#include "server/journal/format/digest.hpp"
#include "server/journal/format/result_json.hpp"
#include "server/journal/format/wire_messages.hpp"
#include "server/journal/schema/codec.hpp"
#include "server/journal/write/archive.hpp"
#include "server/journal/write/file_appender.hpp"

namespace broadside {
namespace {

// Both are in match time. Checkpoints and snapshots are written only with a flush.
constexpr double checkpoint_interval_s = 10;
constexpr double snapshot_interval_s = 0.5;

// How often a match whose writes fail tries to write a checkpoint.
constexpr std::chrono::milliseconds checkpoint_retry_interval{500};

// Ticks and events that pile up before a flush are split into records of about this size.
constexpr std::size_t batch_bytes = 256 << 10;

}  // namespace

Recorder::Recorder(JournalContext& context, Archive& archive, ContentStore& content,
                   std::shared_ptr<const Catalog> catalog, const RecordingHeader& header,
                   ResumePoint start)
    : context_(context),
      archive_(archive),
      id_(header.match_id),
      plan_(header.plan),
      began_unix_s_(header.began_unix_s),
      appender_(std::make_shared<FileAppender>(context, content, std::move(catalog), id_,
                                               encode_header(header), start)) {
  if (start.size == 0) return;
  restarted_by_ = this_server_version();
  send({});  // Cuts off a torn tail.
}

Recorder::~Recorder() { appender_->release(); }

void Recorder::record_tick(std::span<const Command> commands, const Battle& battle) {
  if (is_closed_) return;
  append_tick(battle.state().tick - 1, commands, digest_state(battle.state()), ticks_);
  if (ticks_.size() < batch_bytes) return;
  add_ticks();
  send({});
}

void Recorder::flush(std::span<const EncodedEvent> events, const MatchState& match_state,
                     const Battle& battle, Done done) {
  if (is_closed_) return skip(std::move(done));
  RecordedFlush flush{battle.state().tick, context_.clock.unix_s()};
  if (match_state.ending) {
    flush.result = result_json(id_, plan_, began_unix_s_, flush.unix_s, match_state, battle);
  }
  add_ticks();
  events = add_event_records(events);
  flush.events.assign(events.begin(), events.end());
  if (match_state.ending || is_due(snapshot_tick_, snapshot_interval_s, flush.tick)) {
    flush.snapshot = encode_snapshot(battle);
    snapshot_tick_ = flush.tick;
  }
  add_flush(flush, match_state, battle);
  if (match_state.ending) return finish(std::move(flush.result), std::move(done));
  send(std::move(done));
}

void Recorder::retry(const MatchState& match_state, const Battle& battle) {
  if (is_closed_ || !is_retry_due()) return;
  add_unsent_checkpoint(match_state, battle);
  send({});
}

void Recorder::save(const MatchState& match_state, const Battle& battle, Done done) {
  if (is_closed_ || match_state.ending) return skip(std::move(done));
  add_unsent_checkpoint(match_state, battle);
  close([&archive = archive_, appender = appender_, id = id_,
         done = std::move(done)](bool is_synced) {
    archive.on_match_saved(id, appender, is_synced);
    if (done) done();
  });
}

bool Recorder::is_recording() const { return !appender_->is_failing(); }

bool Recorder::is_due(std::optional<std::uint32_t> last_tick, double interval_s,
                      std::uint32_t tick) const {
  return !last_tick || plan_.battle.time_s(tick - *last_tick) >= interval_s;
}

bool Recorder::is_retry_due() const {
  return appender_->is_failing() && context_.clock.now() >= next_retry_;
}

void Recorder::add_ticks() {
  if (ticks_.empty()) return;
  batch_.reserve(2);  // A flush usually follows.
  batch_.emplace_back(RecordKind::ticks, ticks_);
  ticks_.clear();
}

// Adds records of events, and returns the remaining events, which fit in the flush's own record.
std::span<const EncodedEvent> Recorder::add_event_records(std::span<const EncodedEvent> events) {
  auto first = events.begin();
  std::size_t bytes = 0;
  for (auto encoded = events.begin(); encoded != events.end(); ++encoded) {
    if (bytes >= batch_bytes) {
      batch_.emplace_back(RecordKind::events, encode_events({first, encoded}));
      first = encoded;
      bytes = 0;
    }
    bytes += encoded->bytes->size();
  }
  return {first, events.end()};
}

void Recorder::add_flush(RecordedFlush& flush, const MatchState& match_state,
                         const Battle& battle) {
  RecordKind kind = RecordKind::flush;
  if (match_state.ending || flush.is_save || is_retry_due() ||
      is_due(checkpoint_tick_, checkpoint_interval_s, flush.tick)) {
    kind = match_state.ending ? RecordKind::ending : RecordKind::checkpoint;
    flush.checkpoint = encode_checkpoint(battle.state());
    checkpoint_tick_ = flush.tick;
    if (appender_->is_failing()) next_retry_ = context_.clock.now() + checkpoint_retry_interval;
    match_state_ = {};
  }
  flush.restarted_by = std::exchange(restarted_by_, {});
  flush.delta = update_and_diff(match_state_, match_state);
  batch_.emplace_back(kind, encode_flush(flush));
}

void Recorder::add_unsent_checkpoint(const MatchState& match_state, const Battle& battle) {
  RecordedFlush flush{
      .tick = battle.state().tick, .unix_s = context_.clock.unix_s(), .is_save = true};
  add_ticks();
  add_flush(flush, match_state, battle);
}

void Recorder::finish(std::string result, Done done) {
  archive_.on_match_ended(id_, plan_.key, result);
  appender_->release();
  close([&archive = archive_, appender = appender_, id = id_, result = std::move(result),
         done = std::move(done)](bool is_synced) {
    archive.finish_later(id, result, is_synced ? nullptr : appender);
    if (done) done();
  });
}

void Recorder::send(Done then) { appender_->write(std::exchange(batch_, {}), std::move(then)); }

void Recorder::close(std::function<void(bool)> then) {
  is_closed_ = true;
  appender_->close(std::exchange(batch_, {}), std::move(then));
}

void Recorder::skip(Done done) {
  if (done) context_.writer.post(std::move(done));
}

}  // namespace broadside
