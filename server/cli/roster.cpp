#include "server/cli/roster.hpp"

namespace broadside {
namespace {

// Named ships come first, so that a shell has the same guns whichever target it is tried on. The
// indices are of one shell in the two catalogs.
Guns find_guns(const Catalog& named, std::uint32_t named_type, const Catalog& loaded,
               std::uint32_t loaded_type, const Rules& rules) {
  if (auto found = battery_guns(named, named_type)) return *found;
  if (auto found = battery_guns(loaded, loaded_type)) return *found;
  const ShellType& type = loaded.shell_types[loaded_type];
  if (auto found = variant_guns(std::array{&named, &loaded}, type)) return *found;
  return typical_guns({type, rules});
}

}  // namespace

Matchup Roster::matchup(std::size_t shell, std::size_t ship) const {
  Engagement engagement{settings, catalog, shell_types[shell], ship_classes[ship]};
  engagement.aim_in_ship_m = amidships_m(engagement.ship());
  return {engagement, guns[shell]};
}

Roster load_roster(const ToolArguments& arguments, std::span<const std::string> shells,
                   std::span<const std::string> ships) {
  Roster roster{.settings = {.rules = rules_with(arguments.rules, arguments.content)}};
  roster.settings.seed = arguments.seed;
  const Rules& rules = roster.settings.rules;
  Library library(arguments.content);
  for (const std::string& ship : ships) {
    const std::uint32_t ship_class = library.add_ship(ship);
    if (std::ranges::count(roster.ship_classes, ship_class) == 0) {
      roster.ship_classes.push_back(ship_class);
    }
  }
  roster.shell_types = load_shells(library, shells, rules);

  // Warnings about the files that are only searched would be noise.
  ContentSource quiet = arguments.content;
  quiet.on_warning = {};
  Library named(quiet);
  named.add_all_named();
  const std::vector<std::uint32_t> named_types = load_shells(named, shells, rules);
  for (std::size_t i = 0; i < named_types.size(); ++i) {
    roster.guns.push_back(find_guns(named.catalog(), named_types[i], library.catalog(),
                                    roster.shell_types[i], rules));
  }

  // A --set may also change a ship whose guns fire.
  for (const Guns& guns : roster.guns) {
    if (arguments.content.overrides.empty() || guns.ship.empty()) continue;
    if (!index_named(library.catalog().ship_classes, guns.ship)) library.add_ship(guns.ship);
  }
  library.require_overrides_used();
  roster.catalog = std::make_shared<const Catalog>(library.catalog());
  return roster;
}

}  // namespace broadside
