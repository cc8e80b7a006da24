#pragma once

#include "server/battle/battle.hpp"
#include "server/wire/client_input.hpp"

// Validates and converts a director's directives. See client_input.hpp.
namespace broadside {

std::optional<Violation> check_directive(const v1::Directive& directive);

// The host ends a match, not the battle.
struct EndMatch {
  Team winner = no_team;
};

using DirectorAction = std::variant<Command, EndMatch, v1::Refusal>;

// Converts a directive that has passed `check_directive` to an action for the next tick.
DirectorAction to_director_action(const v1::Directive& directive, const Battle& battle);

}  // namespace broadside
