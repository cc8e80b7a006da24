#include "server/content/rules_table.hpp"

#include "ballistics/constants.hpp"
#include "server/content/overrides.hpp"

namespace broadside {
namespace {

void read_constants(const TomlValue& value, Rules& rules) {
  const TomlTable table = value.table(constant_names(*rules.ruleset));
  for (const RuleConstant& constant : constants_in(rules)) {
    const std::optional<TomlValue> given = table.find(constant.name);
    if (!given) continue;
    if (constant.is_count) given->whole(0, static_cast<std::int64_t>(constant.max));
    *constant.value = given->number({constant.min, constant.max});
  }
}

}  // namespace

Rules read_rules(const TomlTable& table) {
  Rules rules = default_rules();
  if (const auto name = table.find("rules"))
    rules = rules_named(rulesets()[name->choice(ruleset_names())]->name).value();
  if (const auto constants = table.find("constants")) read_constants(*constants, rules);
  return rules;
}

void override_constants(std::span<const std::string> overrides, Rules& rules) {
  std::vector<TomlOverride> changes = Overrides(overrides).take("constants");
  for (TomlOverride& change : changes) change.key.insert(0, "constants.");
  if (!changes.empty())
    read_constants(read_toml(std::nullopt, changes, {"constants"}).at("constants"), rules);
}

Names ruleset_names() {
  Names names;
  for (const Ruleset* ruleset : rulesets()) names.push_back(ruleset->name);
  return names;
}

Names constant_names(const Ruleset& ruleset) {
  Rules rules = rules_named(ruleset.name).value();
  Names names;
  for (const RuleConstant& constant : constants_in(rules)) names.push_back(constant.name);
  return names;
}

}  // namespace broadside
