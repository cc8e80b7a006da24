#pragma once

#include <string>
#include <utility>
#include <vector>

#include "server/base/environment.hpp"
#include "server/base/match_plan.hpp"

namespace broadside {

struct NamedHash {
  std::string name;
  std::string hash;

  bool operator==(const NamedHash&) const = default;
};

// What tells one catalog from another. Each list is in the catalog's order, so it also gives the
// name of an index in a plan or a command.
struct ContentHashes {
  std::string whole;  // 32 hexadecimal digits, as each of the others.
  std::vector<NamedHash> ships;
  std::vector<NamedHash> shells;
  std::vector<NamedHash> maps;

  bool operator==(const ContentHashes&) const = default;
};

// Rules by name, which keep their meaning when constants are added or removed.
struct NamedRules {
  std::string ruleset;
  std::vector<std::pair<std::string, double>> constants;
};

// What a recording begins with.
struct RecordingHeader {
  std::string server_version;
  MatchId match_id = 0;
  double began_unix_s = 0;
  MatchPlan plan;  // When it has been read, its rules are the default ones: see `rules`.
  NamedRules rules;
  ContentHashes content;
  std::string wire_content;   // A v1::Content.
  std::string wire_settings;  // A v1::MatchSettings.
};

std::string this_server_version();

NamedRules name_rules(Rules rules);

// A constant that is no longer known is left out, and a new one has its default. Throws InputError
// if the ruleset is unknown or a constant is out of its range.
Rules rules_from(const NamedRules& named);

}  // namespace broadside
