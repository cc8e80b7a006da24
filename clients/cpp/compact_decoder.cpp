#include "clients/cpp/compact_decoder.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace broadside {
namespace {

using Fields = google::protobuf::RepeatedPtrField<v1::CompactField>;
using google::protobuf::io::CodedOutputStream;

constexpr std::int64_t zero_run_max = 16;
constexpr std::int64_t rate_ticks = 64;
constexpr std::uint32_t slots_per_list = 8;
constexpr std::uint32_t slots_max = 1 << 16;

void require(bool holds, const char* fault) {
  if (!holds) throw CompactDecoder::Malformed(fault);
}

// How far a rate has moved a value since tick 0.
std::uint64_t travel(std::uint64_t rate, std::uint32_t tick) {
  return std::bit_cast<std::int64_t>(rate * tick) / rate_ticks;
}

// Reads the changes of a message in order.
class ChangeReader {
 public:
  explicit ChangeReader(const google::protobuf::RepeatedField<std::int64_t>& changes)
      : changes_(changes) {}

  bool is_at_end() const { return next_ == changes_.size(); }

  std::int64_t next() {
    require(!is_at_end(), "it has too few changes");
    return changes_[next_++];
  }

 private:
  const google::protobuf::RepeatedField<std::int64_t>& changes_;
  int next_ = 0;
};

// Turns rows into messages, by way of their plain bytes. `Next` gives the next number of the row.
template <class Next>
class RowReader {
 public:
  RowReader(const std::vector<std::string>& names, std::size_t bytes_max, Next next)
      : names_(names), bytes_left_(bytes_max), next_(next) {}

  void read(const Fields& fields, google::protobuf::MessageLite& message) {
    spend(1);
    size_ = 0;
    for (const v1::CompactField& field : fields) read(field, 0, false);
    require(message.ParseFromArray(bytes_.data(), static_cast<int>(size_)),
            "a row gives no message");
  }

 private:
  enum WireType : std::uint8_t { varint = 0, fixed64 = 1, delimited = 2, fixed32 = 5 };

  // A value of 0 is written only where its presence counts: in a list or a choice.
  void read(const v1::CompactField& field, std::uint64_t element, bool keeps_zero) {
    spend(1);
    if (field.type() == v1::COMPACT_TYPE_MESSAGE) return read_message(field, element);
    const std::uint64_t n = next_(field.slot() + element % slots_per_list);
    if (n == 0 && !keeps_zero) return;
    const auto real = [&] {
      return static_cast<double>(std::bit_cast<std::int64_t>(n)) / std::max(field.scale(), 1U);
    };
    const std::uint64_t integer = n * field.scale();
    switch (field.type()) {
      case v1::COMPACT_TYPE_CHOICE:
        require(n - 1 < static_cast<std::uint64_t>(field.fields_size()),
                "a choice is out of range");
        return read(field.fields(static_cast<int>(n - 1)), element, true);
      case v1::COMPACT_TYPE_LIST:
        require(field.fields_size() == 1, "a list has no element");
        for (std::uint64_t each = 0; each < n; ++each) read(field.fields(0), each, true);
        return;
      case v1::COMPACT_TYPE_NAME:
        require(n <= names_.size(), "a name is unknown");
        put(field, delimited, n == 0 ? 0 : names_[n - 1].size());
        if (n > 0) end_at(std::ranges::copy(names_[n - 1], room_for(names_[n - 1].size())).out);
        return;
      case v1::COMPACT_TYPE_UNSIGNED:
        return put(field, varint, integer);
      case v1::COMPACT_TYPE_SIGNED:
        return put(field, varint, (integer << 1) ^ (0 - (integer >> 63)));
      case v1::COMPACT_TYPE_FLOAT:
        return put(field, fixed32, std::bit_cast<std::uint32_t>(static_cast<float>(real())));
      case v1::COMPACT_TYPE_DOUBLE:
        return put(field, fixed64, std::bit_cast<std::uint64_t>(real()));
      default:
        require(false, "a field has an unknown type");
    }
  }

  // The length is known only afterward. It nearly always fits in the one byte that is left for it.
  void read_message(const v1::CompactField& field, std::uint64_t element) {
    put(field, delimited, 0);
    const std::size_t start = size_;
    for (const v1::CompactField& inner : field.fields()) read(inner, element, false);
    const std::size_t length = size_ - start;
    if (const std::size_t more = CodedOutputStream::VarintSize64(length) - 1; more > 0) {
      std::uint8_t* const end = room_for(more);
      std::copy_backward(end - length, end, end + more);
      end_at(end + more);
    }
    CodedOutputStream::WriteVarint64ToArray(length, &bytes_[start - 1]);
  }

  void put(const v1::CompactField& field, WireType type, std::uint64_t value) {
    std::uint8_t* end =
        CodedOutputStream::WriteTagToArray(field.number() << 3 | type, room_for(16));
    if (type == fixed32) {
      end = CodedOutputStream::WriteLittleEndian32ToArray(static_cast<std::uint32_t>(value), end);
    } else if (type == fixed64) {
      end = CodedOutputStream::WriteLittleEndian64ToArray(value, end);
    } else {
      end = CodedOutputStream::WriteVarint64ToArray(value, end);
    }
    end_at(end);
  }

  std::uint8_t* room_for(std::size_t bytes) {
    if (size_ + bytes > bytes_.size())
      bytes_.resize(std::max<std::size_t>(2 * (size_ + bytes), 512));
    return bytes_.data() + size_;
  }

  void end_at(const std::uint8_t* end) {
    const auto size = static_cast<std::size_t>(end - bytes_.data());
    spend(size - std::exchange(size_, size));
  }

  void spend(std::size_t bytes) {
    require(bytes <= bytes_left_, "it decodes to too much");
    bytes_left_ -= bytes;
  }

  const std::vector<std::string>& names_;
  std::size_t bytes_left_;
  Next next_;
  std::vector<std::uint8_t> bytes_;
  std::size_t size_ = 0;  // How many of `bytes_` are in use.
};

}  // namespace

// A load test has thousands of clients. They share one layout, which then stays in the cache.
CompactDecoder::CompactDecoder(const v1::CompactLayout& layout, std::size_t bytes_max)
    : bytes_max_(bytes_max) {
  thread_local std::weak_ptr<const v1::CompactLayout> last;
  layout_ = last.lock();
  if (layout_ && layout_->SerializeAsString() == layout.SerializeAsString()) return;
  last = layout_ = std::make_shared<const v1::CompactLayout>(layout);
}

void CompactDecoder::add(const v1::CompactNames& names) {
  require(names.kept() <= names_.size(), "it keeps names that were never sent");
  names_.resize(names.kept());
  names_.insert(names_.end(), names.names().begin(), names.names().end());
}

void CompactDecoder::decode(const v1::CompactEvents& events, v1::ServerMessage& out) const {
  ChangeReader changes(events.changes());
  std::vector<std::uint64_t> previous;
  std::int64_t zeros = 0;
  RowReader rows(names_, bytes_max_, [&](std::uint64_t slot) {
    require(slot < slots_max, "a slot is out of range");
    if (slot >= previous.size())
      previous.resize(std::bit_ceil(std::max<std::size_t>(slot + 1, 1024)));
    if (zeros == 0) {
      const std::int64_t change = changes.next();
      if (change <= 0) return previous[slot] += change;
      if (change > zero_run_max) return previous[slot] += change - zero_run_max;
      zeros = change;
    }
    --zeros;
    return previous[slot];
  });
  if (events.is_recap()) {
    out.mutable_recap()->set_next_event_number(events.number());
  } else {
    out.mutable_event_batch()->set_first_number(events.number());
  }
  for (std::uint32_t i = 0; i < events.count(); ++i) {
    rows.read(layout_->event(), events.is_recap() ? *out.mutable_recap()->add_events()
                                                  : *out.mutable_event_batch()->add_events());
  }
}

void CompactDecoder::decode(const v1::CompactSnapshot& snapshot, v1::Snapshot& out) {
  advance(snapshot, out);
  add_ships(out);
}

void CompactDecoder::advance(const v1::CompactSnapshot& snapshot, v1::Snapshot& out) {
  if (snapshot.is_keyframe()) {
    ships_.clear();
    columns_in_all_ = 0;
    tick_hz_ = snapshot.tick_hz();
  }
  require(tick_hz_ > 0, "no keyframe came before it");
  for (const std::uint32_t ship_id : snapshot.gone_ids()) {
    const auto gone = std::ranges::lower_bound(ships_, ship_id, {}, &Ship::id);
    if (gone == ships_.end() || gone->id != ship_id) continue;
    columns_in_all_ -= gone->columns.size();
    ships_.erase(gone);
  }
  tick_ = snapshot.tick();
  correct(snapshot);

  out.Clear();
  out.set_tick(tick_);
  out.set_time_s(tick_ / tick_hz_);
}

void CompactDecoder::add_ships(v1::Snapshot& out) const {
  std::span<const Column> row;
  RowReader rows(names_, bytes_max_, [&](std::uint64_t /*slot*/) -> std::uint64_t {
    if (row.empty()) return 0;
    const Column& column = std::exchange(row, row.subspan(1)).front();
    return column.base + travel(column.rate, tick_);
  });
  for (const auto& [ship_id, columns] : ships_) {
    row = columns;
    rows.read(layout_->ship(), *out.add_ships());
  }
}

std::vector<CompactDecoder::Column>& CompactDecoder::columns_of(std::uint64_t ship_id) {
  const auto found = std::ranges::lower_bound(ships_, ship_id, {}, &Ship::id);
  if (found != ships_.end() && found->id == ship_id) return found->columns;
  require(ships_.size() < bytes_max_ / sizeof(Ship), "it decodes to too much");
  return ships_.insert(found, {ship_id})->columns;
}

void CompactDecoder::correct(const v1::CompactSnapshot& snapshot) {
  for (ChangeReader changes(snapshot.changes()); !changes.is_at_end();) {
    std::vector<Column>& columns = columns_of(changes.next());
    std::size_t index = 0;
    for (std::int64_t count = changes.next(); count > 0; --count, ++index) {
      index += std::min<std::uint64_t>(changes.next(), bytes_max_);
      if (index >= columns.size()) {
        const std::size_t columns_in_all = columns_in_all_ + index + 1 - columns.size();
        require(columns_in_all <= bytes_max_ / sizeof(Column), "it decodes to too much");
        columns_in_all_ = columns_in_all;
        columns.resize(index + 1);
      }
      Column& column = columns[index];
      column.base += changes.next() + travel(column.rate, tick_);
      column.rate += changes.next();
      column.base -= travel(column.rate, tick_);
    }
  }
}

}  // namespace broadside
