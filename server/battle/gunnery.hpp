#pragma once

#include "ballistics/shell_model.hpp"
#include "server/battle/books.hpp"

// Putting shells in the air.
namespace broadside {

bool has_room_for_shells(std::size_t count, const Books& books);

ShellId launch(const LaunchShell& shot, const Books& books);

// Fires each turret of the battery that works, is loaded and bears on the aim point. The battery
// must be the ship's, and the shell one of the battery's.
Receipt fire_salvo(Ship& ship, const FireSalvo& salvo, const ShellModel& shell, const Books& books);

}  // namespace broadside
