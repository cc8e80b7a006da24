#include "server/duel/duel.hpp"

#include <map>
#include <mutex>

#include "server/journal/journal.hpp"
#include "server/wire/content.hpp"
#include "server/wire/event_json.hpp"

namespace broadside {
namespace {

struct PlayedMatch {
  DuelStatistics statistics;
  std::string event_lines;
};

// The bots take no seats, so that the teams may differ in size.
MatchPlan plan_of(const Duel& duel, std::uint64_t index) {
  MatchPlan plan{.name = "duel", .kind = MatchKind::directed, .seats = 0, .mode = duel.mode};
  plan.battle.rules = duel.rules;
  plan.battle.map = duel.map;
  plan.battle.seed = duel.seed + index;
  return plan;
}

PlayedMatch play(OfflineMatch& match, bool keeps_events) {
  PlayedMatch played;
  MatchTally tally(match.battle());
  const auto on_flush = [&](std::span<const EncodedEvent> events) {
    if (!keeps_events) return;
    for (const EncodedEvent& event : events) {
      if (!event.is_redacted) played.event_lines += event_json(*event.message) + '\n';
    }
  };
  played.statistics =
      tally.finish(match.play([&](const TickReport& report) { tally.add_tick(report); }, on_flush));
  return played;
}

}  // namespace

// Matches are added up in their own order, because a sum of doubles depends on the order.
DuelStatistics run_duel(const Duel& duel, const ParallelOptions& parallel,
                        const DuelOutputs& outputs) {
  const v1::Content content = to_wire(*duel.catalog);
  const MatchId first_id = outputs.journal != nullptr ? outputs.journal->last_match_id() + 1 : 0;
  DuelStatistics total;
  std::map<std::uint64_t, PlayedMatch> waiting;
  std::mutex mutex;
  for_each_index(duel.matches, parallel, [&](std::uint64_t index) {
    const MatchPlan plan = plan_of(duel, index);
    std::unique_ptr<Recorder> recorder;
    if (outputs.journal != nullptr)
      recorder = outputs.journal->begin(first_id + static_cast<MatchId>(index), plan, duel.catalog);
    OfflineMatch match(plan, duel.catalog, content, duel.fleets, std::move(recorder));
    PlayedMatch played = play(match, outputs.on_events != nullptr);

    const std::scoped_lock lock(mutex);
    waiting.emplace(index, std::move(played));
    while (auto next = waiting.extract(total.outcomes.size())) {
      total.add(next.mapped().statistics);
      if (outputs.on_events) outputs.on_events(next.mapped().event_lines);
    }
  });
  return total;
}

}  // namespace broadside
