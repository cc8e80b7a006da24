#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/content/toml/toml_table.hpp"

// The names of the config's keys, in a file and in the environment.
namespace broadside {

struct ConfigKey {
  std::string name;  // Includes the table, as in "network.port".
  TomlOverride::Kind kind = TomlOverride::Kind::plain;
};

// Returns all keys except those of [match.constants], which depend on the rules.
std::span<const ConfigKey> config_keys();

std::string variable_for(std::string_view key);  // Returns a name such as "BROADSIDE_NETWORK_PORT".

// Converts variables, each "NAME=value", to overrides. An empty value counts as unset. Throws
// InputError for a misspelled key, without showing its value, which may be a secret.
std::vector<TomlOverride> overrides_in(const std::vector<std::string>& variables);

}  // namespace broadside
