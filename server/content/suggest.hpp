#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace broadside {

// Ignores the case of ASCII letters only.
bool equals_ignoring_case(std::string_view a, std::string_view b);

// Returns the Levenshtein distance, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b);

// Returns a hint for an unknown word: `did you mean "mass_kg"?` if a known word is close to it, or
// else `use "ap", "he" or "sap"`.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

// Returns the index of a name, preferring an exact match to one in another case. Throws InputError,
// with a hint, if the name is unknown.
std::uint32_t look_up(std::string_view kind, std::string_view name,
                      std::span<const std::string_view> known);

// This overload searches objects that each have a `name`.
template <class Named>
std::uint32_t look_up(std::string_view kind, std::string_view name, const std::vector<Named>& all) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return look_up(kind, name, std::span<const std::string_view>(names));
}

}  // namespace broadside
