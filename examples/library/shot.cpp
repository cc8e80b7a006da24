// One shell at a battleship from 12 km, plate by plate.
#include <iostream>

#include <broadside/simulation.hpp>

int main() try {
  using namespace broadside;
  const Content content;
  Simulation battle(content);

  const ShellTypeIndex shell = content.shell_type("iowa_ap");
  const Vec3 muzzle_m{12'000, 10, 0};
  const Aim aim = battle.aim(shell, muzzle_m, {16, 1, 0});
  battle.step({SpawnShip{.ship_class = content.ship_class("iowa")},
               LaunchShell{shell, no_ship, muzzle_m, aim.velocity_mps}});

  while (!battle.shells().empty()) {
    for (const Event& event : battle.step().events) {
      if (const auto* hit = std::get_if<PlateHit>(&event.what)) {
        const bool is_through = hit->verdict.outcome == PlateOutcome::penetrated;
        std::cout << hit->plate << (is_through ? ": through\n" : ": held\n");
      } else if (const auto* damage = std::get_if<DamageDealt>(&event.what)) {
        std::cout << damage->amount << " damage in " << damage->compartment << '\n';
      }
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
