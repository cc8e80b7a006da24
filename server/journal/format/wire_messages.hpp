#pragma once

#include <string>

#include "server/base/match_plan.hpp"
#include "server/battle/battle.hpp"

// Encodes and inspects the parts of a recording that are messages of the clients' schema.
namespace broadside {

std::string encode_content(const Catalog& catalog);
std::string encode_settings(const MatchPlan& plan, const Catalog& catalog);
std::string encode_snapshot(const Battle& battle);  // The spectators' view.
std::string encode_event(const Event& event, const Battle& battle);

struct EventLabel {
  std::uint32_t tick = 0;
  int kind = 0;  // The number of its field in v1::Event, or 0 if this version lacks it.
  bool is_from_battle = false;  // False for joins, values and the ending, which the host adds.
};

// Each throws Malformed if the bytes are not a v1::Event.
EventLabel label_event(const std::string& bytes);
std::string stored_event_json(const std::string& bytes);

}  // namespace broadside
