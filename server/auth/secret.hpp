#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace broadside {

inline constexpr std::size_t secret_bytes_min = 32;
inline constexpr const char* secret_variable = "BROADSIDE_SECRET";

// The secret that signs tokens: from the file if one is given, or else from the environment, or
// else none. A byte-order mark and line ends at the end are no part of it. Throws an InputError,
// which holds none of the secret, if it cannot be read or is too short.
std::optional<std::string> read_secret(const std::optional<std::filesystem::path>& file);

}  // namespace broadside
