#pragma once

#include <span>

#include "broadside/commands.hpp"

namespace broadside {

// Iterates over a tick's events and redacted events together, in the order that they are sent.
class EventCursor {
 public:
  struct Item {
    const Event& event;
    bool is_redacted;
  };

  EventCursor() = default;
  explicit EventCursor(const TickReport& report)
      : events_(report.events), redacted_(report.redacted_events) {}

  bool is_at_end() const { return position_ == events_.size() && redacted_.empty(); }

  Item next() {
    if (redacted_.empty() || redacted_.front().position > position_) {
      return {events_[position_++], false};
    }
    const Event& event = redacted_.front().event;
    redacted_ = redacted_.subspan(1);
    return {event, true};
  }

 private:
  std::span<const Event> events_;
  std::span<const RedactedEvent> redacted_;
  std::size_t position_ = 0;
};

}  // namespace broadside
