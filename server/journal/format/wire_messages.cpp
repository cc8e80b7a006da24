#include "server/journal/format/wire_messages.hpp"

#include "server/journal/format/malformed.hpp"
#include "server/wire/content.hpp"
#include "server/wire/event_json.hpp"
#include "server/wire/events.hpp"
#include "server/wire/snapshot.hpp"

namespace broadside {
namespace {

v1::Event parse_event(const std::string& bytes) {
  v1::Event event;
  require(event.ParseFromString(bytes), "an event");
  return event;
}

}  // namespace

std::string encode_content(const Catalog& catalog) { return to_wire(catalog).SerializeAsString(); }

std::string encode_settings(const MatchPlan& plan, const Catalog& catalog) {
  return to_wire(plan, catalog).SerializeAsString();
}

std::string encode_snapshot(const Battle& battle) {
  thread_local v1::Snapshot snapshot;
  write_snapshot(battle, no_team, snapshot);
  return snapshot.SerializeAsString();
}

std::string encode_event(const Event& event, const Battle& battle) {
  return to_wire(event, battle).SerializeAsString();
}

EventLabel label_event(const std::string& bytes) {
  const v1::Event event = parse_event(bytes);
  const bool is_from_host =
      event.has_ship_joined() || event.has_match_ended() || event.has_value_changed();
  return {event.tick(), event.kind_case(), !is_from_host};
}

std::string stored_event_json(const std::string& bytes) {
  v1::Event event = parse_event(bytes);
  event.DiscardUnknownFields();
  return event_json(event);
}

}  // namespace broadside
