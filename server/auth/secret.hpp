#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace broadside {

inline constexpr std::size_t secret_bytes_min = 32;
inline constexpr const char* secret_variable = "BROADSIDE_SECRET";

// Reads the secret that signs tokens from `file` if given, or else from the environment. Returns
// nothing if neither is set. A byte-order mark and trailing line ends are stripped. Throws
// InputError, without quoting the secret, if it is unreadable or too short.
std::optional<std::string> read_secret(const std::optional<std::filesystem::path>& file);

// Returns the 32 raw bytes of the HMAC.
std::string hmac_sha256(std::string_view secret, std::string_view text);

}  // namespace broadside
