#pragma once

#include <optional>

#include "server/journal/format/records.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/read/reader.hpp"

// From a recording to the match as it stood. All of it throws InputError.
namespace broadside {

// What one pass over a recording's checksums shows.
struct RecordingScan {
  std::uint64_t size = 0;             // Up to the end of its last flush.
  std::uint64_t start_offset = 0;     // Of a checkpoint that has all recent flushes after it; or 0.
  std::uint64_t checkpoint_size = 0;  // Up to the end of its last checkpoint.
  std::uint32_t checkpoint_tick = 0;  // The last one's.
  std::uint32_t tick = 0;             // The last flush's.
  double unix_s = 0;
  bool has_ended = false;
  bool is_outdated = false;  // The file has an older format.
  std::string damage;        // What is wrong after the last flush, if anything is.
};

// The recorded commands do not lead to the recorded state, as when the simulation has changed.
class SimulationDiffers : public InputError {
 public:
  using InputError::InputError;
};

// None if there is no whole flush, so that nobody can have seen anything of the match. Damage is
// thrown only if it comes before the first flush.
std::optional<RecordingScan> scan_recording(RecordStream records, double recent_s);

struct RebuildResult {
  RecoveredMatch match;  // With no recorder.
  std::string result;
};

// The reader must be at the start, and the catalog the one that its header names.
RebuildResult rebuild_match(RecordingReader& reader, const RecordingScan& scan,
                            const std::shared_ptr<const Catalog>& catalog, double recent_s);

// Returns the battle at a flush that has a checkpoint.
Battle restore_battle(const RecordedFlush& flush, const BattleSettings& settings,
                      const std::shared_ptr<const Catalog>& catalog);

// Returns the header's plan with its rules, after checking that it fits the catalog.
MatchPlan plan_of(const RecordingHeader& header, const Catalog& catalog);

}  // namespace broadside
