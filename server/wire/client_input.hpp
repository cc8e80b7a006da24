#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "proto/messages.hpp"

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

}  // namespace broadside
