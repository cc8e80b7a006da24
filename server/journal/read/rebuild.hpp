#pragma once

#include <optional>

#include "server/journal/format/records.hpp"
#include "server/journal/journal.hpp"
#include "server/journal/read/reader.hpp"

// Rebuilds a match from its recording. Every function throws InputError.
namespace broadside {

// The result of one pass over a recording's records.
struct RecordingScan {
  std::uint64_t size = 0;             // Up to the end of its last flush.
  std::uint64_t start_offset = 0;     // Of the checkpoint before all recent flushes, or 0.
  std::uint64_t checkpoint_size = 0;  // Up to the end of its last checkpoint.
  std::uint32_t checkpoint_tick = 0;  // Of the last checkpoint.
  std::uint32_t tick = 0;             // Of the last flush.
  double unix_s = 0;
  bool has_ended = false;
  bool is_outdated = false;  // The file has an older format.
  std::string damage;        // Describes any damage after the last flush.
};

// The recorded commands do not lead to the recorded state, as when the simulation has changed.
class SimulationDiffers : public InputError {
 public:
  using InputError::InputError;
};

// Returns none if there is no whole flush, in which case no client has seen the match. Damage
// throws only if it comes before the first flush.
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
