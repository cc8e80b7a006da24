#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace broadside {

// Only the letters of ASCII have a case here.
bool same_but_for_case(std::string_view a, std::string_view b);

// Levenshtein's, blind to case.
std::size_t edit_distance(std::string_view a, std::string_view b);

// The cure for a word that is none of those known: `did you mean "mass_kg"?` if one is near it,
// else `use "ap", "he" or "sap"`.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

// The index of a name among those known: of the same spelling, or else in any case. Throws
// InputError, with the cure, if it is not there.
std::uint32_t look_up(std::string_view kind, std::string_view name,
                      std::span<const std::string_view> known);

// The same among things that each have a `name`.
template <class Named>
std::uint32_t look_up(std::string_view kind, std::string_view name, const std::vector<Named>& all) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return look_up(kind, name, std::span<const std::string_view>(names));
}

}  // namespace broadside
