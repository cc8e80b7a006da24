#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "broadside/events.hpp"
#include "server/content/toml/toml_table.hpp"

// What a scenario says that a shot must do: its [shot.expect] table.
namespace broadside {

template <class Value>
struct Expected {
  Value value;
  std::string place;  // "file:line"
};

struct ExpectedPlate {
  std::string name;
  std::optional<PlateOutcome> outcome;  // Without one, any will do.
  std::string place;
};

// What is left out is not checked.
struct Expectation {
  std::optional<Expected<std::vector<ExpectedPlate>>> plates;  // All that it meets, in order.
  std::optional<Expected<EndReason>> end;
  // Of its worst hit, should it damage several ships. An empty value is "none".
  std::optional<Expected<std::optional<DamageClass>>> damage_class;
  std::optional<Expected<std::string>> compartment;
};

// Throws InputError.
Expectation read_expectation(const TomlValue& value);

// The words that files use.
std::string_view word_for(PlateOutcome outcome);
std::string_view word_for(EndReason reason);
std::string_view word_for(std::optional<DamageClass> damage_class);

}  // namespace broadside
