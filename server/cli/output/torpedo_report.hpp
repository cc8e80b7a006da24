#pragma once

#include "server/analysis/shot/torpedo_shot.hpp"

namespace broadside {

// Prints a torpedo's run, what lay between its burst and the vitals, and its damage.
void print_torpedo_steps(const TorpedoShot& shot, const ShellType& type, const Rules& rules);

}  // namespace broadside
