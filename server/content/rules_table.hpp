#pragma once

#include "ballistics/rules.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {

// The rules that a table's keys `rules` and `constants` ask for. It may have neither.
Rules read_rules(const TomlTable& table);

// Every key that `constants` may have under a ruleset.
Names constant_names(const Ruleset& ruleset);

}  // namespace broadside
