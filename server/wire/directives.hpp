#pragma once

#include "server/battle/battle.hpp"
#include "server/wire/client_input.hpp"

// A director's commands, validated as all client input is: see client_input.hpp.
namespace broadside {

std::optional<Violation> check_directive(const v1::Directive& directive);

// The one directive that is for the host, and not for the battle.
struct EndMatch {
  Team winner = no_team;
};

using DirectorAction = std::variant<Command, EndMatch, v1::Refusal>;

// What a directive that has passed `check_directive` asks of a match's next tick.
DirectorAction to_director_action(const v1::Directive& directive, const Battle& battle);

}  // namespace broadside
