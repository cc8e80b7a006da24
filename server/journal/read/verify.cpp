#include "server/journal/read/verify.hpp"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/battle/vision/event_cursor.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/digest.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/format/wire_messages.hpp"
#include "server/journal/read/rebuild.hpp"
#include "server/journal/schema/codec.hpp"
#include "server/journal/schema/known_fields.hpp"

namespace broadside {
namespace {

using Lines = std::vector<std::string>;

template <class Asset>
std::vector<Asset> pick(const std::vector<NamedHash>& wanted, const std::vector<Asset>& available,
                        const char* kind, Lines& lines) {
  std::vector<Asset> picked;
  for (const NamedHash& asset : wanted) {
    const auto found = std::ranges::find(available, asset.name, &Asset::name);
    if (found != available.end()) {
      picked.push_back(*found);
    } else {
      lines.push_back(fmt::format("the {} {} is missing", kind, in_quotes(asset.name)));
    }
  }
  return picked;
}

void compare(const std::vector<NamedHash>& wanted, const std::vector<NamedHash>& picked,
             const char* kind, Lines& lines) {
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i].hash.empty() || wanted[i] == picked[i]) continue;
    lines.push_back(fmt::format("the {} {} differs", kind, in_quotes(wanted[i].name)));
  }
}

// A shell that the recording does not know gets an index past the end, and so its ship differs.
void renumber_shells(ShipClass& ship, const Catalog& from, const std::vector<NamedHash>& to) {
  for (Battery& battery : ship.batteries) {
    for (std::uint32_t& index : battery.shell_types) {
      const auto found = std::ranges::find(to, from.shell_types[index].name, &NamedHash::name);
      index = static_cast<std::uint32_t>(found - to.begin());
    }
  }
}

class Comparison {
 public:
  Comparison(const RecordingHeader& header, const std::shared_ptr<const Catalog>& catalog)
      : verdict{.server_version = header.server_version},
        known_(header.known_fields),
        catalog_(catalog),
        battle_(plan_of(header, *catalog).battle_settings(), catalog) {}

  // A different digest is reported at its flush, whose events may show an earlier difference.
  void operator()(const RecordedTick& tick) {
    if (first_difference_) return;
    for (EventCursor cursor(battle_.step(tick.commands)); !cursor.is_at_end();) {
      const Event& event = cursor.next().event;
      std::string bytes = encode_event(event, battle_);
      if (!is_known_event_kind(label_event(bytes).kind, known_)) continue;
      events_.push_back({tick.tick, std::move(bytes), event.known_to});
    }
    if (digest_state(battle_.state()) != tick.digest)
      first_difference_ = {tick.tick, "the state differs"};
  }

  void operator()(const RecordedFlush& flush) {
    if (!flush.restarted_by.empty()) verdict.server_version = flush.restarted_by;
    compare_events(flush.events);
    if (!first_difference_ && !flush.checkpoint.empty() &&
        !checkpoints_agree(flush.checkpoint, encode_checkpoint(battle_.state()), known_)) {
      first_difference_ = {std::max(flush.tick, 1U) - 1, "the checkpoint that follows it differs"};
    }
    conclude();
  }

  // The flush's events come from the missing ticks, so they cannot be compared.
  void start_after(const RecordingGap& gap, const RecordedFlush& flush) {
    if (first_difference_) return conclude();
    battle_ = restore_battle(flush, battle_.settings(), catalog_);
    events_.clear();
    verdict.gaps.push_back(gap);
    missing_ticks_ += gap.end_tick - gap.first_tick;
  }

  void conclude() {
    const std::uint32_t end_tick =
        first_difference_ ? first_difference_->first : battle_.state().tick;
    verdict.ticks = end_tick - std::min(end_tick, missing_ticks_);
    if (first_difference_)
      verdict.difference =
          fmt::format("at tick {}, {}", first_difference_->first, first_difference_->second);
  }

  VerifyResult verdict;

 private:
  struct Simulated {
    std::uint32_t tick;
    std::string bytes;
    Teams known_to;
  };

  void compare_events(std::span<const EncodedEvent> events) {
    for (const EncodedEvent& encoded : events) {
      const EventLabel label = label_event(*encoded.bytes);
      if (label.is_from_battle && is_known_event_kind(label.kind, known_)) {
        if (events_.empty())
          return record_difference(label.tick, "a recorded event does not happen");
        const Simulated& event = events_.front();
        if (!events_agree(event.bytes, *encoded.bytes, known_) ||
            event.known_to != encoded.known_to) {
          return record_difference(std::min(label.tick, event.tick), "an event differs");
        }
        events_.pop_front();
      }
      if (!encoded.is_redacted) ++verdict.events;
    }
    if (!events_.empty())
      record_difference(events_.front().tick, "an event happens that is not recorded");
  }

  void record_difference(std::uint32_t tick, const char* what) {
    if (!first_difference_ || tick < first_difference_->first) first_difference_ = {tick, what};
  }

  const KnownFields& known_;
  std::shared_ptr<const Catalog> catalog_;
  Battle battle_;
  std::uint32_t missing_ticks_ = 0;
  std::deque<Simulated> events_;  // Those since the last flush.
  std::optional<std::pair<std::uint32_t, const char*>> first_difference_;  // Its tick and text.
};

}  // namespace

std::variant<Catalog, Lines> pick_content(const ContentHashes& wanted, const KnownFields& known,
                                          const Catalog& available) {
  Lines lines;
  Catalog picked{pick(wanted.ships, available.ship_classes, "ship", lines),
                 pick(wanted.shells, available.shell_types, "shell", lines),
                 pick(wanted.maps, available.maps, "map", lines)};
  if (!lines.empty()) return lines;
  for (ShipClass& ship : picked.ship_classes) renumber_shells(ship, available, wanted.shells);
  const ContentHashes hashes = hash_catalog(picked, known);
  compare(wanted.ships, hashes.ships, "ship", lines);
  compare(wanted.shells, hashes.shells, "shell", lines);
  compare(wanted.maps, hashes.maps, "map", lines);
  if (!lines.empty()) return lines;
  return picked;
}

VerifyResult verify_recording(RecordingReader& reader,
                              const std::shared_ptr<const Catalog>& catalog) {
  try {
    Comparison comparison(reader.header(), catalog);
    while (!comparison.verdict.difference) {
      const std::optional<RecordingEntry> entry = reader.next();
      if (!entry) break;
      reader.require_known_values();
      if (const std::optional<RecordingGap> gap = reader.gap()) {
        comparison.start_after(*gap, std::get<RecordedFlush>(*entry));
      } else {
        std::visit(comparison, *entry);
      }
    }
    comparison.conclude();
    return comparison.verdict;
  } catch (const Malformed& error) {
    reader.refuse(error.what());
  }
}

}  // namespace broadside
