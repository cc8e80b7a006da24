#pragma once

#include "broadside/modifiers.hpp"
#include "proto/messages.hpp"

namespace broadside {

// A scale of 1 is left out.
void write(const Modifiers& modifiers, v1::Modifiers* out);

Modifiers from_wire(const v1::Modifiers& modifiers);

}  // namespace broadside
