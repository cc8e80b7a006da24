#include "ballistics/rules.hpp"

#include <array>

#include "common/text.hpp"

namespace broadside {

// To add a ruleset, put its file in rulesets/ and list it here.
extern const Ruleset arcade_ruleset, historical_ruleset, detailed_ruleset;

std::span<const Ruleset* const> rulesets() {
  static constexpr std::array all{&arcade_ruleset, &historical_ruleset, &detailed_ruleset};
  return all;
}

std::optional<Rules> rules_named(std::string_view name) {
  for (const Ruleset* ruleset : rulesets()) {
    if (ruleset->name != lowered(name)) continue;
    Rules rules{.ruleset = ruleset, .atmosphere = ruleset->atmosphere};
    for (const NumberKey& key : ruleset->constant_keys) {
      rules.ruleset_constants.push_back(key.fallback.value());
    }
    return rules;
  }
  return std::nullopt;
}

Rules default_rules() { return rules_named(rulesets().front()->name).value(); }

}  // namespace broadside
