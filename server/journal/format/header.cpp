#include "server/journal/format/header.hpp"

#include <algorithm>

#include "ballistics/constants.hpp"
#include "broadside/input_error.hpp"
#include "common/text.hpp"

namespace broadside {

std::string this_server_version() { return BROADSIDE_VERSION; }

NamedRules name_rules(Rules rules) {
  NamedRules named{std::string(rules.ruleset->name)};
  for (const RuleConstant& constant : constants_in(rules)) {
    named.constants.emplace_back(constant.name, *constant.value);
  }
  return named;
}

Rules rules_from(const NamedRules& named) {
  std::optional<Rules> rules = rules_named(named.ruleset);
  if (!rules) throw InputError("this version has no ruleset " + in_quotes(named.ruleset));
  const std::vector<RuleConstant> constants = constants_in(*rules);
  for (const auto& [name, value] : named.constants) {
    const auto constant = std::ranges::find(constants, name, &RuleConstant::name);
    if (constant == constants.end()) continue;
    if (value < constant->min || value > constant->max) {
      throw InputError("the constant " + name + " is outside the range that this version allows");
    }
    *constant->value = value;
  }
  return *rules;
}

}  // namespace broadside
