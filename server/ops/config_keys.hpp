#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/toml/toml_table.hpp"

// The names of the config's keys, in a file and in the environment.
namespace broadside {

struct ConfigKey {
  std::string_view name;  // With its table: "network.port".
  TomlOverride::Kind kind = TomlOverride::Kind::plain;
};

// All but those of [match.constants], which depend on the rules.
std::span<const ConfigKey> config_keys();

// What a table may hold; "" is the top one.
Names keys_in(std::string_view table);

std::string variable_for(std::string_view key);  // "BROADSIDE_NETWORK_PORT"

// The keys that these variables, each "NAME=value", set. An empty one counts as unset. Throws
// InputError for one that is meant as a key and is none; its value, which may be a secret, is never
// shown.
std::vector<TomlOverride> overrides_in(const std::vector<std::string>& variables);

}  // namespace broadside
