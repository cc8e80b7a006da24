// Torpedoes, tubes, secondary batteries, consumables and upgrades in content files.

#include <gmock/gmock.h>

#include "server/content/library.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::FieldsAre;
using testing::HasSubstr;

constexpr std::string_view torpedo_file = R"(kind = "torpedo"
caliber_mm = 533
mass_kg = 1500
muzzle_speed_mps = 60
damage = 19000
range_m = 7000
depth_m = 3
)";

constexpr std::string_view ship_file = R"(mesh = "hull.obj"
detection_m = 8000
plates = { belt = 20 }
[batteries.small]
shells = ["ap.toml"]
secondary = true
reload_s = 5
range_max_m = 5000
[batteries.tubes]
shells = ["torpedo.toml"]
reload_s = 100
[turrets]
gun = { battery = "small", pivot_m = [0, 21, 0], muzzles_m = [[0, 21, 2]] }
mount = { battery = "tubes", pivot_m = [0, 21, 5], muzzles_m = [[0, 21, 8]] }
[consumables.smoke]
charges = 3
duration_s = 30
cooldown_s = 160
smoke_radius_m = 450
smoke_life_s = 127
[upgrades.aiming]
dispersion_scale = 0.9
fitted = true
)";

class EquipmentFiles : public testing::Test {
 protected:
  Catalog load(std::string_view ship, std::string_view torpedo = torpedo_file) const {
    dir_.write("hull.obj", wall_obj);
    dir_.write("ap.toml", ap_shell);
    dir_.write("torpedo.toml", torpedo);
    Library library({});
    library.add_ship(dir_.write("ship.toml", ship).string());
    return library.catalog();
  }

 private:
  ScratchDir dir_;
};

TEST_F(EquipmentFiles, EveryKeyIsReadAndTheRestHaveDefaults) {
  const Catalog catalog = load(ship_file);
  EXPECT_THAT(catalog.shell_types.at(1).torpedo, FieldsAre(7000, 200, 3, 1000));
  const ShipClass& ship = catalog.ship_classes.at(0);
  EXPECT_EQ(ship.batteries.at(0).kind, BatteryKind::secondary);
  EXPECT_EQ(ship.batteries.at(1).kind, BatteryKind::tubes);
  EXPECT_EQ(ship.batteries[1].range_max_m, 7000);
  EXPECT_EQ(ship.batteries[1].spread_deg, 1);
  EXPECT_EQ(ship.smoke_firing_detection_m, 4000);
  EXPECT_THAT(
      ship.consumables.at(0),
      FieldsAre("smoke", 3, 30, 160, Modifiers{.smoke_radius_m = 450, .smoke_life_s = 127}));
  EXPECT_THAT(ship.upgrades.at(0), FieldsAre("aiming", Modifiers{.dispersion_scale = 0.9}, true));
}

TEST_F(EquipmentFiles, AMistakeGetsTheFileTheLineAndTheCure) {
  struct Case {
    std::string_view from, to, place, cure;
  };
  for (const Case& wrong : std::vector<Case>{
           {"smoke_life_s", "smoke_lif_s", "ship.toml:20:", "did you mean \"smoke_life_s\""},
           {"smoke_life_s = 127", "", "ship.toml:15:", "give smoke_radius_m and smoke_life_s"},
           {"charges = 3", "charges = -1", "ship.toml:16:", "from 0 to"},
           {"scale = 0.9", "scale = 11", "ship.toml:22:", "from 0 to 10"},
           {"upgrades.aiming", "upgrades.smoke", "ship.toml:21:", "rename one"},
           {"upgrades.aiming", "upgrades.''", "ship.toml:21:", "give one of 1 to 64 bytes"},
           {"\"torpedo.toml\"", "'torpedo.toml', 'ap.toml'",
            "ship.toml:10:", "a battery of their own"},
           {"reload_s = 100", "reload_s = 100\nsecondary = true",
            "ship.toml:12:", "remove secondary"},
           {"reload_s = 100", "reload_s = 100\ndispersion = {}", "ship.toml:12:", "set spread_deg"},
           {"secondary = true", "spread_deg = 2", "ship.toml:6:", "set dispersion"}}) {
    EXPECT_THAT(refusal_of([&] { load(with(ship_file, wrong.from, wrong.to)); }),
                AllOf(HasSubstr(wrong.place), HasSubstr(wrong.cure)));
  }
  for (const Case& wrong :
       std::vector<Case>{{"7000", "150", "torpedo.toml:6:", "raise range_m"},
                         {"\"torpedo\"", "'he'", "torpedo.toml:6:", "change the kind"}}) {
    EXPECT_THAT(refusal_of([&] { load(ship_file, with(torpedo_file, wrong.from, wrong.to)); }),
                AllOf(HasSubstr(wrong.place), HasSubstr(wrong.cure)));
  }
}

}  // namespace
}  // namespace broadside::test
