#pragma once

#include <optional>
#include <vector>

#include "ballistics/shell_model.hpp"

namespace broadside {

// The models of every shell type in a catalog under one battle's rules. The types and the rules
// must outlive it.
class ShellModels {
 public:
  ShellModels(const std::vector<ShellType>& types, const Rules& rules) : air_(rules.atmosphere) {
    for (const ShellType& type : types) {
      std::optional<ShellModel>& model = models_.emplace_back();
      if (type.has_figures_for(rules.ruleset->name)) model.emplace(type, rules, air_);
    }
  }

  // Returns null if there is no such type, or it has no figures for the ruleset.
  const ShellModel* find(std::size_t shell_type) const {
    return shell_type < models_.size() && models_[shell_type] ? &*models_[shell_type] : nullptr;
  }

  // The type must have a model, as that of a shell in flight does.
  const ShellModel& operator[](std::size_t shell_type) const { return *models_[shell_type]; }

  const Air& air() const { return air_; }

 private:
  Air air_;
  std::vector<std::optional<ShellModel>> models_;
};

}  // namespace broadside
