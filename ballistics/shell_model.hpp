#pragma once

#include "ballistics/flight.hpp"
#include "ballistics/rules.hpp"
#include "ballistics/shell_type.hpp"

namespace broadside {

// Everything needed to fly a shell. A client can build one from what the server sends.
struct FlightModel {
  Air air;
  Drag drag;
  double lifetime_s;
};

// Its drag and its piercing under a ruleset that it has figures for.
ShellFigures figures_under(const ShellType& type, const Ruleset& ruleset);

// A type of shell under one set of rules. Both must outlive it, and the type must have figures for
// the ruleset.
class ShellModel {
 public:
  ShellModel(const ShellType& type, const Rules& rules)
      : ShellModel(type, rules, Air(rules.atmosphere)) {}
  ShellModel(const ShellType& type, const Rules& rules, const Air& air);  // The rules' air.

  const ShellType& type() const { return *type_; }
  const ShellFigures& figures() const { return figures_; }
  const Rules& rules() const { return *rules_; }
  const FlightModel& flight() const { return flight_; }
  double shell_term() const { return shell_term_; }  // Ruleset::shell_term, or 1 without one.
  double width_m() const { return type_->caliber_mm / 1000 * rules_->shell_width_share; }

 private:
  const ShellType* type_;
  ShellFigures figures_;
  const Rules* rules_;
  FlightModel flight_;
  double shell_term_;
};

}  // namespace broadside
