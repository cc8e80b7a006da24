#include <gmock/gmock.h>

#include "ballistics/shell_model.hpp"
#include "server/content/library.hpp"

namespace broadside::test {
namespace {

Catalog loaded_with(std::vector<std::string> overrides) {
  const ContentSource source{.overrides = std::move(overrides)};
  Library library(source);
  library.add_ship("fletcher");
  library.add_shell("iowa_ap");
  library.add_map("open_sea");
  library.require_overrides_used();
  rules_with("arcade", source);
  return library.catalog();
}

TEST(Overrides, ChangeOneValueOfAShipAShellOrAMap) {
  const Catalog catalog =
      loaded_with({"Iowa_AP.mass_kg=1000", "iowa_ap.mass_kg = 1100",
                   "iowa_ap.ricochet_deg=[50, 70]", "iowa_ap.historical.drag_table=G1",
                   "open_sea.size_m=[50000, 60000]", "fletcher.batteries.main.reload_s=7"});
  const ShellType& shell = catalog.shell_types.back();
  EXPECT_EQ(shell.mass_kg, 1100);
  EXPECT_EQ(shell.caliber_mm, 406);
  EXPECT_THAT(shell.ricochet_deg, testing::ElementsAre(50, 70));
  EXPECT_EQ(shell.figures.at("historical").drag_table, DragTable::g1);
  EXPECT_EQ(catalog.ship_classes[0].batteries[0].reload_s, 7);
  EXPECT_EQ(catalog.maps[0].size_z_m, 60'000);
  EXPECT_EQ(rules_with("arcade", {.overrides = {"constants.fires_max=2"}}).fires_max, 2);
}

TEST(Overrides, AMistakeOrAWrongUnitIsRefusedWithItsCure) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"iowa_ap.mass_kg", "give NAME.KEY=VALUE"},
           {"iowa_app.mass_kg=1", "iowa_ap\""},
           {"iowa_ap.mas_kg=1", "--set iowa_ap.mas_kg: unknown key"},
           {"iowa_ap.mass_kg.x=1", "is not a table"},
           {"iowa_ap.mass_kg=1,225", "--set iowa_ap.mass_kg: mass_kg cannot be"},
           {"constants.fire_max=1", "fires_max"},
           {"iowa_ap.caliber_mm=16", "in inches, write 406.4"},
           {"iowa_ap.arcade.krupp=2.520", "write 2520"},
           {"iowa_ap.fuze_delay_s=33", "write 0.033"}}) {
    EXPECT_THAT([given = text] { loaded_with({given}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(words)));
  }
}

}  // namespace
}  // namespace broadside::test
