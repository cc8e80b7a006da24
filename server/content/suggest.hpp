#pragma once

#include <span>
#include <string>
#include <string_view>

namespace broadside {

// Only the letters of ASCII have a case here.
bool same_but_for_case(std::string_view a, std::string_view b);

// Levenshtein's, blind to case.
std::size_t edit_distance(std::string_view a, std::string_view b);

// The cure for a word that is none of those known: `did you mean "mass_kg"?` if one is near it,
// else `use "ap", "he" or "sap"`.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

}  // namespace broadside
