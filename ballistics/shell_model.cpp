#include "ballistics/shell_model.hpp"

#include "common/check.hpp"

namespace broadside {
namespace {

const ShellFigures& figures_for(const ShellType& type, const Rules& rules) {
  const auto found = type.figures.find(rules.ruleset->name);
  BROADSIDE_CHECK(found != type.figures.end());
  return found->second;
}

}  // namespace

ShellModel::ShellModel(const ShellType& type, const Rules& rules)
    : type_(&type),
      figures_(&figures_for(type, rules)),
      rules_(&rules),
      flight_{Air(rules.atmosphere), drag_of(type, *figures_), rules.shell_lifetime_s} {}

}  // namespace broadside
