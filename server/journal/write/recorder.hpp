#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/base/encoded_event.hpp"
#include "server/base/match_plan.hpp"
#include "server/base/match_state.hpp"
#include "server/battle/battle.hpp"
#include "server/journal/write/resume_point.hpp"

namespace broadside {

class Archive;
class ContentStore;
class FileAppender;
struct JournalContext;
struct RecordedFlush;
struct RecordingHeader;
enum class RecordKind : std::uint8_t;

// Writes one match's recording. The match's owner thread calls it, and no call waits or throws.
// Records that are queued when it is destroyed are still written.
class Recorder {
 public:
  // Called once, when all records so far have been written or have failed. It may run on any
  // thread, but never within the call that it was passed to.
  using Done = std::function<void()>;

  Recorder(JournalContext& context, Archive& archive, ContentStore& content,
           std::shared_ptr<const Catalog> catalog, const RecordingHeader& header,
           ResumePoint start = {});
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Call it after each tick, with all of the tick's commands, refused ones included.
  void record_tick(std::span<const Command> commands, const Battle& battle);

  // Call it before a flush is sent, with its events and the state after it. Recovery rebuilds a
  // match up to its last whole flush. If the state has an ending, the recording is finished, and is
  // synced before `done`.
  void flush(std::span<const EncodedEvent> events, const MatchState& match_state,
             const Battle& battle, Done done);

  // Call it about once a second for a match that has not advanced since its last flush. If the
  // recording lacks that flush, it tries to write a checkpoint.
  void retry(const MatchState& match_state, const Battle& battle);

  // Call it straight after a flush, for an unfinished match that the server stops running. It adds
  // a checkpoint, from which even a server with other rules can continue.
  void save(const MatchState& match_state, const Battle& battle, Done done);

  // False from a failed write until a checkpoint has been written.
  bool is_recording() const;

 private:
  bool is_due(std::optional<std::uint32_t> last_tick, double interval_s, std::uint32_t tick) const;
  bool is_retry_due() const;
  void add_ticks();
  std::span<const EncodedEvent> add_event_records(std::span<const EncodedEvent> events);
  void add_flush(RecordedFlush& flush, const MatchState& match_state, const Battle& battle);
  void add_unsent_checkpoint(const MatchState& match_state, const Battle& battle);
  void finish(std::string result, Done done);
  void send(Done then);
  void close(std::function<void(bool)> then);
  void skip(Done done);

  JournalContext& context_;
  Archive& archive_;
  const MatchId id_;
  const MatchPlan plan_;
  const double began_unix_s_;
  std::shared_ptr<FileAppender> appender_;
  std::vector<std::pair<RecordKind, std::string>> batch_;  // The records of the next write.
  std::string ticks_;                                      // The body of the next record of ticks.
  MatchState match_state_;                                 // As the recording has it.
  std::optional<std::uint32_t> checkpoint_tick_;
  std::optional<std::uint32_t> snapshot_tick_;
  Instant next_retry_ = Instant::min();
  std::string restarted_by_;
  bool is_closed_ = false;
};

}  // namespace broadside
