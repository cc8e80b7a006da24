#pragma once

#include <string>

#include "ballistics/shell_model.hpp"
#include "broadside/events.hpp"

namespace broadside {

// Explains what a plate did to a shell, in whole sentences with the figures.
std::string explain_verdict(const ShellModel& shell, const PlateHit& hit);

}  // namespace broadside
