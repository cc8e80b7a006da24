#include "server/analysis/check/targets.hpp"

#include "server/analysis/check/check_report.hpp"
#include "tests/server/analysis/check/check_fixture.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class CheckTargets : public Check {
 protected:
  CheckReport report(const std::filesystem::path& subject) const {
    return check_targets(subject.string(), content, {});
  }

  // One line for each target: its file's name, its kind and the kinds of its problems.
  std::vector<std::string> summary(const std::filesystem::path& subject) const {
    std::vector<std::string> lines;
    for (const CheckTarget& target : report(subject).targets) {
      lines.push_back(fmt::format("{} {}", std::filesystem::path(target.name).filename().string(),
                                  target_kind_name(target.kind)));
      for (const Problem& problem : target.problems())
        lines.back() += fmt::format(" {}", problem.kind);
    }
    return lines;
  }
};

constexpr std::string_view sheet_with_a_bad_row =
    "name,kind,caliber_mm,mass_kg,muzzle_speed_mps,damage,penetration_mm,arcade.drag_coefficient\n"
    "bad,he,127,heavy,800,1800,21,0.3\n"
    "good,he,127,25,800,1800,21,0.3\n"
    "idle,he,127,25,800,1800,21,\n";

TEST_F(CheckTargets, EachKindIsKnownByItsNameOrItsKeys) {
  EXPECT_THAT(summary("Iowa_AP"), ElementsAre("Iowa_AP shell"));
  EXPECT_THAT(summary("open_sea"), ElementsAre("open_sea map"));
  EXPECT_THAT(summary(dir.write("ap.toml", ap_shell)), ElementsAre("ap.toml shell"));
  EXPECT_THAT(summary(dir.write("s.toml", "[[ship]]\nclass = 'fletcher'")),
              ElementsAre("s.toml scenario"));
  EXPECT_THAT(check_as_text(report(dir.write("ap.toml", with(ap_shell, "mass_kg", "mas_kg")))),
              HasSubstr(R"(did you mean "mass_kg")"));
}

TEST_F(CheckTargets, ABadRowDoesNotHideTheOthers) {
  const auto file = dir.write("Shells.CSV", sheet_with_a_bad_row);
  EXPECT_THAT(summary(file), ElementsAre("Shells.CSV shell row no_rules"));
  EXPECT_THAT(check_as_text(report(file)), AllOf(StartsWith("2 shells"), HasSubstr("heavy")));
}

TEST_F(CheckTargets, ABadFileDoesNotHideTheOthers) {
  dir.write("own/shells/a.toml", "kind = ");
  dir.write("own/shells/own_ap.toml", ap_shell);
  dir.write("own/ships/.hidden.toml", "=");
  dir.write("own/ships/lost.toml", "mesh = 'none.obj'");
  dir.write("own/ships/misfiled.toml", ap_shell);
  dir.write("own/ships/wall.obj", wall_obj);
  dir.write("own/ships/wall.toml", "mesh = 'wall.obj'\nplates = { belt = 307, blet = 9 }");
  dir.write("own/server.toml", "[network]\nport = 1");
  dir.write("own/try.toml", "[[ship]]\nclass = 'wall'");
  const CheckReport found = report(dir.path() / "own");
  EXPECT_FALSE(found.is_ok());
  EXPECT_THAT(summary(dir.path() / "own"),
              ElementsAre("a.toml shell unusable", "own_ap.toml shell", "lost.toml ship unusable",
                          "misfiled.toml ship unusable", "wall.toml ship unused_entry",
                          StartsWith("try.toml scenario")));
  EXPECT_THAT(check_as_text(found),
              AllOf(HasSubstr("move it to shells/"), HasSubstr("6 files, 3 errors and")));
  EXPECT_THAT(check_as_json(found), StartsWith(R"({"ok":false,"targets":[{"name":")"));

  dir.write("own/shells/OWN_AP.toml", ap_shell);
  EXPECT_THAT(summary(dir.path() / "own"), AllOf(testing::Contains("own directory unusable"),
                                                 testing::Contains("wall.toml ship unused_entry")));
}

TEST_F(CheckTargets, AnOverrideAppliesOrIsRefused) {
  dir.write("shells/ap.toml", ap_shell);
  dir.write("try.toml", "[[ship]]\nclass = 'fletcher'");
  content.overrides = {"ap.damage=77"};
  EXPECT_THAT(check_as_json(report(dir.path())),
              AllOf(StartsWith(R"({"ok":true)"), HasSubstr(R"("damage":77.0)")));
  content.overrides = {"pa.damage=77"};
  EXPECT_THAT(summary(dir.path()), ElementsAre(EndsWith("directory unusable")));
  EXPECT_THAT(summary("iowa_ap"), ElementsAre("iowa_ap shell unusable"));
}

TEST_F(CheckTargets, JsonHasTheObjectsAndPointsToSelect) {
  const std::string ship = write_ship(object("belt", box({}, {0.15, 5, 10})), any_plates);
  EXPECT_THAT(check_as_json(report(ship)), AllOf(HasSubstr(R"("ok":true,"targets":[{)"),
                                                 HasSubstr(R"("objects":["belt"],"points_m":[[)")));
}

}  // namespace
}  // namespace broadside::test
