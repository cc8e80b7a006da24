#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "broadside/ids.hpp"
#include "server/base/environment.hpp"
#include "server/base/match_plan.hpp"

namespace broadside {

struct NamedHash {
  std::string name;
  std::string hash;  // Of the asset's known fields. Empty if the recording has none.

  bool operator==(const NamedHash&) const = default;
};

// Identifies a catalog. Each list is in the catalog's order, so it also gives the name for an index
// in a plan or a command.
struct ContentHashes {
  // The name of the stored content, in 32 hexadecimal digits. It is an opaque id: another version
  // may give the same catalog another one.
  std::string whole;
  std::vector<NamedHash> ships;
  std::vector<NamedHash> shells;
  std::vector<NamedHash> maps;

  bool operator==(const ContentHashes&) const = default;
};

// The numbers of each Protobuf message's fields, by its full name. See schema/known_fields.hpp.
using KnownFields = std::map<std::string, std::vector<std::uint32_t>, std::less<>>;

// Rules by name, which keep their meaning when constants are added or removed.
struct NamedRules {
  std::string ruleset;
  std::vector<std::pair<std::string, double>> constants;
};

// The first record of a recording.
struct RecordingHeader {
  std::string server_version;
  MatchId match_id = 0;
  double began_unix_s = 0;
  MatchPlan plan;  // Its rules are stored as `rules`, so a decoded plan has the default ones.
  NamedRules rules;
  ContentHashes content;
  std::string wire_content;   // A v1::Content.
  std::string wire_settings;  // A v1::MatchSettings.
  Team teams = team_count;
  KnownFields known_fields;
};

std::string this_server_version();

NamedRules name_rules(Rules rules);

// A constant that is no longer known is left out, and a new one has its default. Throws InputError
// if the ruleset is unknown or a constant is out of its range.
Rules rules_from(const NamedRules& named);

}  // namespace broadside
