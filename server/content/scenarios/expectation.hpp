#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "broadside/events.hpp"
#include "server/content/toml/toml_table.hpp"

// The expected outcome of a scenario's shot, from its [shot.expect] table.
namespace broadside {

template <class Value>
struct Expected {
  Value value;
  std::string place;  // "file:line"
};

struct ExpectedPlate {
  std::string name;
  std::optional<PlateOutcome> outcome;  // If it is absent, any outcome matches.
  std::string place;
};

// An absent field is not checked.
struct Expectation {
  std::optional<Expected<std::vector<ExpectedPlate>>> plates;  // Every plate hit, in order.
  std::optional<Expected<EndReason>> end;
  // If the shell damages several ships, its worst hit counts. An empty inner value means "none".
  std::optional<Expected<std::optional<DamageClass>>> damage_class;
  std::optional<Expected<std::string>> compartment;
};

// Throws InputError.
Expectation read_expectation(const TomlValue& value);

// Each returns the word that scenario files use for the value.
std::string_view word_for(PlateOutcome outcome);
std::string_view word_for(EndReason reason);
std::string_view word_for(std::optional<DamageClass> damage_class);

}  // namespace broadside
