#include "server/journal/read/rebuild.hpp"

#include <deque>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/battle/saved_state.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/digest.hpp"
#include "server/journal/format/fields.hpp"
#include "server/journal/format/wire_messages.hpp"

namespace broadside {
namespace {

class Surveyor {
 public:
  explicit Surveyor(double recent_ticks) : recent_ticks_(recent_ticks) {}

  void add(const Record& flush, std::uint64_t end_offset) {
    require(survey || has_checkpoint(flush.kind), "the first flush");
    if (!survey) survey.emplace();
    Unpacker{flush.body}(survey->tick, survey->unix_s);
    survey->size = end_offset;
    survey->has_ended = flush.kind == RecordKind::ending;
    if (has_checkpoint(flush.kind)) {
      survey->checkpoint_size = end_offset;
      survey->checkpoint_tick = survey->tick;
      recent_.emplace_back(survey->tick, flush.offset);
    }
    while (!recent_.empty() && recent_.front().first + recent_ticks_ + 1 < survey->tick) {
      survey->start_offset = recent_.front().second;
      recent_.pop_front();
    }
  }

  std::optional<Survey> survey;

 private:
  double recent_ticks_;
  std::deque<std::pair<std::uint32_t, std::uint64_t>> recent_;  // Checkpoints' ticks and offsets.
};

class Rebuilder {
 public:
  Rebuilder(const RecordingHeader& header, const Survey& survey,
            const std::shared_ptr<const Catalog>& catalog, double recent_s)
      : survey_(survey),
        version_(header.server_version),
        remains_{{header.match_id, plan_of(header, *catalog), catalog}},
        settings_(remains_.match.plan.battle),
        recent_from_s_(settings_.time_s(survey.tick) - recent_s - 1e-6) {}

  void operator()(const RecordedTick& tick) {
    if (tick.tick < survey_.checkpoint_tick || tick.tick >= survey_.tick) return;
    require(match_.has_value(), "the order of the records");
    match_->step(tick.commands);
    if (digest_state(match_->state()) == tick.digest) return;
    throw SimulationDiffers(
        fmt::format("tick {} comes out otherwise in version {} than it did in version {}",
                    tick.tick, this_server_version(), printable(version_)));
  }

  void operator()(RecordedFlush& flush) {
    if (!flush.restarted_by.empty()) version_ = flush.restarted_by;
    if (!flush.checkpoint.empty() && flush.tick == survey_.checkpoint_tick) restore(flush);
    remains_.result = std::move(flush.result);
    const double time_s = settings_.time_s(flush.tick);
    if (flush.is_save || time_s < recent_from_s_) return;
    for (const Notice& notice : flush.news) label_event(*notice.bytes);
    std::vector<Rebuilt::Flush>& flushes = remains_.match.last_flushes;
    // A stepped match can stand still for any number of flushes.
    if (flush.news.empty() && !flushes.empty() && flushes.back().time_s == time_s) return;
    flushes.push_back({time_s, std::move(flush.news)});
  }

  // A client can be caught up only from flushes that have none missing after them.
  void forget_flushes() { remains_.match.last_flushes.clear(); }

  Remains finish(const RoomState& room) {
    require(match_ && match_->state().tick == survey_.tick, "the last flush");
    check_room(room, match_->state());
    remains_.match.battle = match_->state();
    remains_.match.room = room;
    return std::move(remains_);
  }

 private:
  void restore(const RecordedFlush& flush) {
    MatchState state = restore_state(flush.checkpoint);
    require(state.tick == flush.tick, "a checkpoint's tick");
    check_state(state, settings_, *remains_.match.catalog);
    match_.emplace(settings_, remains_.match.catalog, std::move(state));
  }

  const Survey& survey_;
  std::string version_;  // Of the server that wrote the part being read.
  Remains remains_;
  MatchSettings settings_;
  double recent_from_s_;
  std::optional<Match> match_;
};

}  // namespace

std::optional<Survey> survey_recording(RecordStream records, double recent_s) {
  try {
    std::optional<Record> record = records.next();
    if (!record) return std::nullopt;
    require(record->kind == RecordKind::header, "the first record");
    Surveyor surveyor(recent_s * unpack<RecordingHeader>(record->body).plan.battle.tick_hz);
    try {
      while ((record = records.next())) {
        if (is_flush(record->kind)) surveyor.add(*record, records.offset());
      }
    } catch (const DamagedRecording& error) {
      if (!surveyor.survey) throw;
      surveyor.survey->damage = error.what();
    }
    return surveyor.survey;
  } catch (const Malformed& error) {
    records.refuse(error.what());
  }
}

Remains rebuild_match(RecordingReader& reader, const Survey& survey,
                      const std::shared_ptr<const Catalog>& catalog, double recent_s) {
  try {
    Rebuilder rebuilder(reader.header(), survey, catalog, recent_s);
    if (survey.start_offset != 0) reader.skip_to(survey.start_offset);
    reader.stop_at(survey.size);
    while (std::optional<RecordingEntry> entry = reader.next()) {
      if (reader.gap()) rebuilder.forget_flushes();
      std::visit(rebuilder, *entry);
    }
    return rebuilder.finish(reader.room());
  } catch (const Malformed& error) {
    reader.refuse(error.what());
  }
}

MatchPlan plan_of(const RecordingHeader& header, const Catalog& catalog) {
  require(header.content.ships.size() == catalog.ship_classes.size() &&
              header.content.maps.size() == catalog.maps.size(),
          "the list of content");
  MatchPlan plan = header.plan;
  plan.battle.rules = rules_from(header.rules);
  return plan;
}

}  // namespace broadside
