#include "server/journal/read/rebuild.hpp"

#include <deque>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/battle/modes/mode.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/digest.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/format/wire_messages.hpp"
#include "server/journal/schema/codec.hpp"

namespace broadside {
namespace {

class RecordingScanner {
 public:
  explicit RecordingScanner(double recent_ticks) : recent_ticks_(recent_ticks) {}

  void add(const Record& flush, std::uint64_t end_offset) {
    require(scan || has_checkpoint(flush.kind), "the first flush");
    const auto [tick, unix_s] = decode_flush_time(flush.body);
    if (!scan) scan.emplace();
    scan->tick = tick;
    scan->unix_s = unix_s;
    scan->size = end_offset;
    scan->has_ended = flush.kind == RecordKind::ending;
    if (has_checkpoint(flush.kind)) {
      scan->checkpoint_size = end_offset;
      scan->checkpoint_tick = scan->tick;
      recent_.emplace_back(scan->tick, flush.offset);
    }
    while (!recent_.empty() && recent_.front().first + recent_ticks_ + 1 < scan->tick) {
      scan->start_offset = recent_.front().second;
      recent_.pop_front();
    }
  }

  std::optional<RecordingScan> scan;

 private:
  double recent_ticks_;
  std::deque<std::pair<std::uint32_t, std::uint64_t>> recent_;  // Checkpoints' ticks and offsets.
};

class Rebuilder {
 public:
  Rebuilder(const RecordingHeader& header, const RecordingScan& scan,
            const std::shared_ptr<const Catalog>& catalog, double recent_s)
      : scan_(scan),
        version_(header.server_version),
        rebuilt_{{header.match_id, plan_of(header, *catalog), catalog}},
        settings_(rebuilt_.match.plan.battle_settings()),
        recent_from_s_(settings_.time_s(scan.tick) - recent_s - 1e-6) {}

  void operator()(const RecordedTick& tick) {
    if (tick.tick < scan_.checkpoint_tick || tick.tick >= scan_.tick) return;
    require(battle_.has_value(), "the order of the records");
    battle_->step(tick.commands);
    if (digest_state(battle_->state()) == tick.digest) return;
    throw SimulationDiffers(
        fmt::format("tick {} has a different result in version {} than in version {}", tick.tick,
                    this_server_version(), printable(version_)));
  }

  void operator()(RecordedFlush& flush) {
    if (!flush.restarted_by.empty()) version_ = flush.restarted_by;
    if (!flush.checkpoint.empty() && flush.tick == scan_.checkpoint_tick) {
      battle_ = restore_battle(flush, settings_, rebuilt_.match.catalog);
    }
    rebuilt_.result = std::move(flush.result);
    const double time_s = settings_.time_s(flush.tick);
    if (flush.is_save || time_s < recent_from_s_) return;
    // This throws for an event that does not parse, so that no client is sent one.
    for (const EncodedEvent& encoded : flush.events) label_event(*encoded.bytes);
    std::vector<RecoveredMatch::Flush>& flushes = rebuilt_.match.last_flushes;
    // A stepped match can stand still for any number of flushes.
    if (flush.events.empty() && !flushes.empty() && flushes.back().time_s == time_s) return;
    flushes.push_back({time_s, std::move(flush.events)});
  }

  // A client can resume only from flushes that no gap follows.
  void forget_flushes() { rebuilt_.match.last_flushes.clear(); }

  RebuildResult finish(const MatchState& match_state) {
    require(battle_ && battle_->state().tick == scan_.tick, "the last flush");
    check_match_state(match_state, battle_->state());
    rebuilt_.match.battle = battle_->state();
    rebuilt_.match.match_state = match_state;
    return std::move(rebuilt_);
  }

 private:
  const RecordingScan& scan_;
  std::string version_;  // Of the server that wrote the part being read.
  RebuildResult rebuilt_;
  BattleSettings settings_;
  double recent_from_s_;
  std::optional<Battle> battle_;
};

}  // namespace

std::optional<RecordingScan> scan_recording(RecordStream records, double recent_s) {
  try {
    std::optional<Record> record = records.next();
    if (!record) return std::nullopt;
    require(record->kind == RecordKind::header, "the first record");
    RecordingScanner scanner(recent_s * decode_header(record->body).value.plan.battle.tick_hz);
    try {
      while ((record = records.next())) {
        if (is_flush(record->kind)) scanner.add(*record, records.offset());
      }
    } catch (const DamagedRecording& error) {
      if (!scanner.scan) throw;
      scanner.scan->damage = error.what();
    }
    if (scanner.scan) scanner.scan->is_outdated = records.is_outdated();
    return scanner.scan;
  } catch (const Malformed& error) {
    records.refuse(error.what());
  }
}

RebuildResult rebuild_match(RecordingReader& reader, const RecordingScan& scan,
                            const std::shared_ptr<const Catalog>& catalog, double recent_s) {
  try {
    Rebuilder rebuilder(reader.header(), scan, catalog, recent_s);
    if (scan.start_offset != 0) reader.skip_to(scan.start_offset);
    reader.stop_at(scan.size);
    while (std::optional<RecordingEntry> entry = reader.next()) {
      reader.require_known_values();
      if (reader.gap()) rebuilder.forget_flushes();
      std::visit(rebuilder, *entry);
    }
    return rebuilder.finish(reader.match_state());
  } catch (const Malformed& error) {
    reader.refuse(error.what());
  }
}

Battle restore_battle(const RecordedFlush& flush, const BattleSettings& settings,
                      const std::shared_ptr<const Catalog>& catalog) {
  BattleState state = decode_checkpoint(flush.checkpoint);
  require(state.tick == flush.tick, "a checkpoint's tick");
  check_battle_state(state, settings, *catalog);
  return {settings, catalog, std::move(state)};
}

MatchPlan plan_of(const RecordingHeader& header, const Catalog& catalog) {
  require(header.content.ships.size() == catalog.ship_classes.size() &&
              header.content.maps.size() == catalog.maps.size(),
          "the list of content");
  MatchPlan plan = header.plan;
  plan.battle.rules = rules_from(header.rules);
  if (!has_playable_mode(plan.battle_settings(), catalog)) {
    throw InputError("this version cannot play the mode " + in_quotes(plan.mode) + " on this map");
  }
  return plan;
}

}  // namespace broadside
