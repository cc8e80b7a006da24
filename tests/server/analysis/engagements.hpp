#pragma once

#include "server/analysis/shot/engagement.hpp"
#include "server/content/library.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {

inline constexpr double gravity_mps2 = 9.8;

inline ShellType shell_in_vacuum(double muzzle_speed_mps) {
  return {.name = "ap",
          .caliber_mm = 406,
          .mass_kg = 1225,
          .muzzle_speed_mps = muzzle_speed_mps,
          .figures = {{"arcade", {.piercing = {2520, 6}}}}};
}

inline Engagement engage(std::string_view shell, std::string_view ship, std::string_view rules) {
  Library library({});
  Engagement engagement{.settings = {.rules = *rules_named(rules)},
                        .shell_type = library.add_shell(shell),
                        .ship_class = library.add_ship(ship)};
  engagement.catalog = std::make_shared<const Catalog>(library.catalog());
  engagement.aim_in_ship_m = amidships_m(engagement.ship());
  return engagement;
}

// A box 20 m wide and 100 m long that stands 10 m out of the water, and is all citadel.
inline Engagement engage_box(std::string_view plates) {
  const ScratchDir dir;
  dir.write("box.obj",
            "v -10 0 -50\nv 10 0 -50\nv 10 0 50\nv -10 0 50\n"
            "v -10 10 -50\nv 10 10 -50\nv 10 10 50\nv -10 10 50\n"
            "usemtl belt\nf 1 4 8 5\nf 2 3 7 6\nusemtl deck\nf 5 6 7 8\n"
            "usemtl rest\nf 1 2 3 4\nf 1 2 6 5\nf 4 3 7 8\n");
  const auto file =
      dir.write("box.toml", "mesh = 'box.obj'\nplates = { rest = 9999, " + std::string(plates) +
                                " }\n[compartments.all]\nkind = 'citadel'\n"
                                "box_m = [[-9.9, 0.1, -49], [9.9, 9.9, 49]]");
  return engage("iowa_ap", file.string(), "historical");
}

}  // namespace broadside::test
