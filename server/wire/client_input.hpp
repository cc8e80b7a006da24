#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "proto/messages.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"

// Validates everything that clients send. Input that no correct client could send is a violation,
// and closes the connection. A mistake that a player could make only gets a refusal.
namespace broadside {

inline constexpr std::size_t name_bytes_max = 64;
inline constexpr std::size_t resume_key_bytes = 16;

struct Violation {
  v1::CloseReason reason;
  std::string detail;  // It never includes text from the client.
};

// If there is no violation, `message` is of a known kind, has its required fields, and holds only
// finite numbers, known enum values and printable text.
std::optional<Violation> read_client_message(std::string_view bytes, v1::ClientMessage& message);

// The part of that which concerns what an order says, whoever gave it.
std::optional<Violation> check_order(const v1::Order& order);

// What a player's order that has passed `check_order` asks of its ship.
std::variant<Command, v1::Refusal> to_command(const v1::Order& order, const Ship& ship,
                                              const Catalog& catalog);

v1::Refusal to_wire(Refusal refusal);

}  // namespace broadside
