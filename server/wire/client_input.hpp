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

// The one place where what clients send is validated. What no working client could send is a
// violation, and costs the connection. What a player could cause is refused, and costs the order.
namespace broadside {

inline constexpr std::size_t name_bytes_max = 64;
inline constexpr std::size_t resume_key_bytes = 16;

struct Violation {
  v1::CloseReason reason;
  std::string detail;  // It holds none of the client's own text.
};

// With no violation, `message` is of a known kind, has all that it must have, and holds only finite
// numbers, known enum values and printable text.
std::optional<Violation> read_client_message(std::string_view bytes, v1::ClientMessage& message);

// The part of that which concerns what an order says, whoever gave it.
std::optional<Violation> check_order(const v1::Order& order);

// What a player's order that has passed `check_order` asks of its ship.
std::variant<Command, v1::Refusal> to_command(const v1::Order& order, const Ship& ship,
                                              const Catalog& catalog);

v1::Refusal to_wire(Refusal refusal);

}  // namespace broadside
