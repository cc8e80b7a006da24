#include "ballistics/shell_model.hpp"

#include <algorithm>

#include "common/check.hpp"

namespace broadside {

bool ShellType::has_figures_for(std::string_view ruleset) const {
  const auto found = std::ranges::find(rulesets(), ruleset, &Ruleset::name);
  return found != rulesets().end() && figures.contains((*found)->drag_table_name());
}

ShellFigures figures_under(const ShellType& type, const Ruleset& ruleset) {
  const auto drag = type.figures.find(ruleset.drag_table_name());
  BROADSIDE_CHECK(drag != type.figures.end());
  ShellFigures figures{drag->second.drag_table, drag->second.drag_factor};
  if (const auto own = type.figures.find(ruleset.name); own != type.figures.end()) {
    figures.piercing = own->second.piercing;
  } else {
    std::ranges::transform(ruleset.piercing_keys, figures.piercing.begin(),
                           [](const NumberKey& key) { return key.fallback.value(); });
  }
  return figures;
}

ShellModel::ShellModel(const ShellType& type, const Rules& rules, const Air& air)
    : type_(&type),
      figures_(figures_under(type, *rules.ruleset)),
      rules_(&rules),
      flight_{air, drag_of(type, figures_), rules.shell_lifetime_s},
      shell_term_(rules.ruleset->shell_term != nullptr ? rules.ruleset->shell_term(type, rules)
                                                       : 1) {}

}  // namespace broadside
