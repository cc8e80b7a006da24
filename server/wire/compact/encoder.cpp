#include "server/wire/compact/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/check.hpp"
#include "proto/framing.hpp"

namespace broadside::compact {
namespace {

using Changes = google::protobuf::RepeatedField<std::int64_t>;

// In the changes of events, a number from 1 to this limit encodes a run of that many zeros.
constexpr std::int64_t zero_run_max = 16;

// A rate is in steps per `rate_ticks` ticks. Its product with any tick stays exact in a double.
constexpr std::int64_t rate_ticks = 64;
constexpr double rate_max = 0x1p20;

void add_change(std::int64_t change, Changes& changes) {
  std::int64_t* const last = changes.empty() ? nullptr : changes.Mutable(changes.size() - 1);
  if (change != 0) {
    changes.Add(change > 0 ? change + zero_run_max : change);
  } else if (last != nullptr && *last > 0 && *last < zero_run_max) {
    ++*last;
  } else {
    changes.Add(1);
  }
}

// Writes the corrections to one ship, and nothing if there are none.
class ShipChanges {
 public:
  ShipChanges(std::uint32_t ship_id, Changes& changes) : ship_id_(ship_id), changes_(changes) {}

  void add(std::size_t column, std::int64_t value, std::int64_t rate) {
    if (value == 0 && rate == 0) return;
    if (count_at_ == 0) {
      changes_.Add(ship_id_);
      count_at_ = changes_.size();
      changes_.Add(0);
    }
    ++changes_[count_at_];
    changes_.Add(static_cast<std::int64_t>(column - std::exchange(next_column_, column + 1)));
    changes_.Add(value);
    changes_.Add(rate);
  }

 private:
  const std::uint32_t ship_id_;
  Changes& changes_;
  int count_at_ = 0;
  std::size_t next_column_ = 0;
};

// Whether the client's extrapolated value may stand for the true one.
bool is_close_enough(std::int64_t value, const Cell& cell) {
  const Precision& precision = cell.field->precision;
  const std::int64_t rounded = cell.rounded();
  if (value == rounded) return true;
  return std::abs(static_cast<double>(value) - cell.steps) <= precision.tolerance_steps &&
         (value <=> 0) == (rounded <=> 0) && std::abs(value) <= precision.limit_steps;
}

}  // namespace

std::string Encoder::events_frame(std::span<const EventBytes> events, std::uint64_t number,
                                  bool is_recap) {
  v1::ServerMessage message;
  v1::CompactEvents& out = *message.mutable_compact_events();
  out.set_number(number);
  out.set_is_recap(is_recap);
  out.set_count(static_cast<std::uint32_t>(events.size()));
  std::vector<std::int64_t> previous(layout().event_slots);
  google::protobuf::Arena arena;
  v1::Event& event = *v1::Event::default_instance().New(&arena);
  for (const EventBytes& bytes : events) {
    const bool is_parsed = event.ParseFromString(*bytes);
    BROADSIDE_CHECK(is_parsed);
    flatten(event, layout().event, names_, row_);
    for (const Cell& cell : row_) {
      const std::int64_t value = cell.rounded();
      add_change(value - std::exchange(previous[cell.slot], value), *out.mutable_changes());
    }
  }
  return to_frame(message);
}

std::string Encoder::snapshot_frame(const v1::Snapshot& snapshot) {
  v1::ServerMessage message;
  v1::CompactSnapshot& out = *message.mutable_compact_snapshot();
  out.set_tick(snapshot.tick());
  std::erase_if(ships_, [&](const auto& ship) {
    if (std::ranges::binary_search(snapshot.ships(), ship.first, {}, &v1::ShipState::ship_id))
      return false;
    out.add_gone_ids(ship.first);
    return true;
  });
  for (const v1::ShipState& ship : snapshot.ships()) {
    flatten(ship, layout().ship, names_, row_);
    correct(ship.ship_id(), snapshot.tick(), out);
  }
  tick_ = snapshot.tick();
  return to_frame(message);
}

// Extrapolates a ship as the client does, and corrects the columns that are too far from `row_`.
void Encoder::correct(std::uint32_t ship_id, std::uint32_t tick, v1::CompactSnapshot& out) {
  std::vector<Column>& columns = ships_[ship_id];
  const std::size_t known = columns.size();
  if (row_.size() > known) columns.resize(row_.size());
  ShipChanges changes(ship_id, *out.mutable_changes());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    Column& column = columns[index];
    column.value += column.rate * tick / rate_ticks - column.rate * tick_ / rate_ticks;
    if (index >= row_.size()) continue;
    const Cell& cell = row_[index];
    const double moved_steps = cell.steps - std::exchange(column.exact_steps, cell.steps);
    if (is_close_enough(column.value, cell)) continue;

    const bool extrapolates = cell.field->precision.tolerance_steps > 0 && index < known &&
                              tick > tick_ && cell.steps != 0;
    const double rate = extrapolates ? moved_steps * rate_ticks / (tick - tick_) : 0;
    const Column corrected{cell.rounded(), std::abs(rate) < rate_max ? std::llround(rate) : 0,
                           cell.steps};
    changes.add(index, corrected.value - column.value, corrected.rate - column.rate);
    column = corrected;
  }
}

std::string Encoder::keyframe() const {
  v1::ServerMessage message;
  v1::CompactSnapshot& out = *message.mutable_compact_snapshot();
  out.set_tick(tick_);
  out.set_is_keyframe(true);
  out.set_tick_hz(tick_hz_);
  for (const auto& [ship_id, columns] : ships_) {
    ShipChanges changes(ship_id, *out.mutable_changes());
    for (std::size_t index = 0; index < columns.size(); ++index) {
      changes.add(index, columns[index].value, columns[index].rate);
    }
  }
  return to_frame(message);
}

std::string Encoder::names_frame(std::size_t known) const {
  v1::ServerMessage message;
  message.mutable_compact_names()->set_kept(static_cast<std::uint32_t>(known));
  for (const std::string& name : std::span(names_.names()).subspan(known)) {
    message.mutable_compact_names()->add_names(name);
  }
  return to_frame(message);
}

}  // namespace broadside::compact
