#pragma once

#include <span>
#include <string>

#include "ballistics/rules.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// Reads the optional keys `rules` and `constants` of a table.
Rules read_rules(const TomlTable& table);

// Applies those of the overrides that begin with "constants.".
void override_constants(std::span<const std::string> overrides, Rules& rules);

Names ruleset_names();

// Lists the keys that `constants` may have under a ruleset.
Names constant_names(const Ruleset& ruleset);

}  // namespace broadside
