#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>

#include "broadside/commands.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"
#include "server/wire/client_input.hpp"

// Validates orders, and converts between them and commands. No other code of the host or of the
// load driver lists the kinds of order, and a kind that is missing here does not compile.
namespace broadside {

// Validates the contents of an order, from a client or from a bot.
std::optional<Violation> check_order(const v1::Order& order);

// Converts a player's order that has passed `check_order` to a command for its ship.
std::variant<Command, v1::Refusal> to_command(const v1::Order& order, const Ship& ship,
                                              const Catalog& catalog);

struct ShipOrder {
  ShipId ship_id = no_ship;  // It is `no_ship` if no player could have given the command.
  v1::Order order;
};

// The inverse of `to_command`, for replaying a recording. `shell_names` is indexed by shell type.
ShipOrder to_order(const Command& command, std::span<const std::string> shell_names);

v1::Refusal to_wire(Refusal refusal);

}  // namespace broadside
