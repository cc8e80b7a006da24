#include "server/content/library.hpp"

#include <numbers>

#include <gmock/gmock.h>

#include "ballistics/shell_model.hpp"
#include "server/content/scenarios/scenario_file.hpp"
#include "server/content/shells/shell_file.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.name);
  return names;
}

class Content : public testing::Test {
 protected:
  Content() {
    dir.write("bundled/shells/ap.toml", ap_shell);
    dir.write("bundled/ships/wall.obj", wall_obj);
    dir.write("bundled/ships/wall.toml",
              "mesh = 'wall.obj'\nplates.belt = 307\nbatteries.main = { shells = ['ap'], "
              "reload_s = 1, range_max_m = 1 }\n"
              "turrets.a = { battery = 'main', pivot_m = [0, 0, 0], muzzles_m = [[0, 0, 1]] }");
  }

  ShellType shell(std::string_view text) const {
    return read_shell_file(dir.write("a.toml", text));
  }

  Scenario scenario(std::string_view text) const {
    return read_scenario_file(dir.write("runs/a.toml", text), source);
  }

  ScratchDir dir;
  ContentSource source{.bundled_dir = dir.path() / "bundled"};
};

TEST_F(Content, AShellHasFiguresForEachRulesetThatItHasATableFor) {
  const ShellType type =
      shell("ricochet_deg = [50, 70]\nwater_drag = 2\n" + std::string(ap_shell) +
            "[historical]\ndrag_table = 'G7'\nform_factor = 1.097\n[extra]\nicon = 'ap.png'");
  using testing::FieldsAre;
  EXPECT_THAT(type, FieldsAre("", ShellKind::ap, 406, 1225, 762, 13500, 0.033, 68, 0, 0,
                              ElementsAre(50, 70), 2, testing::SizeIs(2), R"({"icon":"ap.png"})",
                              testing::EndsWith(":6"), testing::_));
  EXPECT_THAT(type.figures.at("arcade"),
              FieldsAre(DragTable::none, 0.352, ElementsAre(2520, 6, 0, 0)));
  EXPECT_THAT(type.figures.at("historical"),
              FieldsAre(DragTable::g7, 1.097, ElementsAre(1, 0, 0, 0)));
}

TEST_F(Content, HighExplosiveNeedsNoFuzeAndNoPiercingFigures) {
  const ShellType type = shell(
      "kind = 'HE'\ncaliber_mm = 127\nmass_kg = 25\nmuzzle_speed_mps = 792\ndamage = 1800\n"
      "penetration_mm = 21\narcade.drag_coefficient = 0.347");
  EXPECT_EQ(type.kind, ShellKind::he);
  EXPECT_EQ(type.penetration_mm, 21);
}

TEST_F(Content, AShellsMistakeIsToldWithItsLineCauseAndCure) {
  const std::vector<std::array<std::string, 3>> cases{
      {"mass_kg", "mas_kg", "a.toml:3: unknown key \"mas_kg\"; did you mean \"mass_kg\"?"},
      {"1225", "-1225", "a.toml:3: mass_kg cannot be -1225"},
      {"1225", "1.225", "a.toml:8: a shell of 406 mm and 1.225 kg"},
      {"762", "3001", "from 1 to 3000"},
      {"\"ap\"", "\"apc\"", "did you mean \"ap\"?"},
      {"\"ap\"", "\"sap\"", "has no penetration_mm"},
      {"krupp = 2520", "", "a.toml:8: arcade has no krupp"},
      {"krupp", "krup", "a.toml:10: unknown key \"krup\" in arcade"},
      {"[arcade]", "[arcarde]", "did you mean \"arcade\"?"},
      {"[arcade]", "penetration_mm = 5\n[arcade]", "is for HE and SAP"},
      {"[arcade]", "ricochet_deg = [60, 45]\n[arcade]", "smaller angle first"},
  };
  for (const auto& edit : cases) {
    EXPECT_THAT(refusal_of([&] { shell(with(ap_shell, edit[0], edit[1])); }), HasSubstr(edit[2]));
  }
}

TEST_F(Content, AContentDirectoryAddsAndReplaces) {
  dir.write("own/shells/ap.toml", with(ap_shell, "13500", "1"));
  dir.write("own/shells/._ap.toml", "not a shell");
  dir.write("own/shells/notes.txt", "not a shell");
  dir.write("own/ships/barge.TOML", "mesh = '../../bundled/ships/wall.obj'\nplates.'*' = 5");
  source.content_dir = dir.path() / "own";
  const auto catalog = load_catalog(source);
  EXPECT_THAT(names_of(catalog->ship_classes), ElementsAre("barge", "wall"));
  ASSERT_THAT(names_of(catalog->shell_types), ElementsAre("ap"));
  EXPECT_EQ(catalog->shell_types[0].damage, 1);
}

TEST_F(Content, NamesMatchInAnyCase) {
  dir.write("own/Shells/AP.toml", with(ap_shell, "13500", "1"));
  source.content_dir = dir.path() / "own";
  const auto catalog = load_catalog(source);
  ASSERT_THAT(names_of(catalog->shell_types), ElementsAre("ap"));
  EXPECT_EQ(catalog->shell_types[0].damage, 1);

  Library library(source);
  EXPECT_EQ(library.add_ship("WALL"), library.add_ship("wall"));
  EXPECT_THAT(names_of(scenario("[[ship]]\nclass = 'Wall'").catalog->ship_classes),
              ElementsAre("wall"));
  EXPECT_EQ(rules_named("Historical").value().ruleset->name, "historical");

  dir.write("own/Shells/Ap.toml", ap_shell);
  EXPECT_THAT(refusal_of([&] { load_catalog(source); }),
              AllOf(HasSubstr("Ap.toml"), HasSubstr("AP.toml"), HasSubstr("remove or rename")));
}

TEST_F(Content, AWrongContentDirectoryIsRefused) {
  source.content_dir = dir.path() / "nowhere";
  EXPECT_THAT(refusal_of([&] { load_catalog(source); }), HasSubstr("no such content directory"));
  source.content_dir = dir.path() / "bundled/ships";
  EXPECT_THAT(refusal_of([&] { load_catalog(source); }), HasSubstr("no ships/, shells/ or maps/"));
}

TEST_F(Content, AFileIsLoadedOnceAndNoTwoShareAName) {
  Library library(source);
  EXPECT_EQ(library.add_shell(dir.write("other/ap.toml", ap_shell).string()), 0);
  EXPECT_EQ(library.add_shell("ap"), 1);
  EXPECT_EQ(library.add_shell((dir.path() / "other/../bundled/shells/ap.toml").string()), 1);
  EXPECT_EQ(library.add_ship("wall"), library.add_ship("wall"));
  EXPECT_THAT(names_of(library.catalog().shell_types), ElementsAre("ap/2", "ap"));
  EXPECT_THAT(names_of(library.catalog().ship_classes), ElementsAre("wall"));
}

TEST_F(Content, AShellMustHaveFiguresForTheRulesInPlay) {
  Library library(source);
  const Ruleset& historical = *rules_named("historical")->ruleset;
  EXPECT_THAT(refusal_of([&] { library.require_figures(library.add_shell("ap"), historical); }),
              AllOf(HasSubstr("ap.toml:1: the shell has no [historical] table"),
                    HasSubstr("drag_table, form_factor")));
}

TEST(BundledContent, LoadsUnderEveryRuleset) {
  const auto catalog = load_catalog({});
  EXPECT_THAT(names_of(catalog->ship_classes), testing::Contains("iowa"));
  for (const Ruleset* ruleset : rulesets()) {
    for (const ShellType& shell : catalog->shell_types) {
      EXPECT_EQ(shell.has_figures_for(ruleset->name), shell.kind != ShellKind::torpedo)
          << shell.name;
    }
  }
}

constexpr std::string_view duel = R"(rules = "arcade"
tick_hz = 60
time_scale = 2.75
seed = 7
[[ship]]
class = "wall"
[[ship]]
class = "../bundled/ships/wall.toml"
position_m = [1, 2, 3]
yaw_deg = 90
velocity_mps = [4, 5, 6]
yaw_rate_dps = -180
[[shot]]
shell = "ap"
from_m = [-100, 5, 0]
velocity_mps = [700, 0, 0]
at_s = 0.5
owner = 2
[[shot]]
shell = "ap"
from_m = [-200, 5, 0]
velocity_mps = [0, 0, 3000]
)";

TEST_F(Content, AScenarioHasShipsInFileOrderAndShotsInOrderOfFiring) {
  const Scenario read = scenario(duel);
  EXPECT_EQ(read.settings.tick_hz, 60);
  EXPECT_EQ(read.settings.time_scale, 2.75);
  EXPECT_EQ(read.settings.seed, 7);
  EXPECT_EQ(read.catalog->ship_classes.size(), 1);
  EXPECT_EQ(read.ships.at(0).pose, Pose{});
  EXPECT_EQ(read.ships.at(1).pose, (Pose{{1, 2, 3}, std::numbers::pi / 2}));
  EXPECT_THAT(*read.ships.at(1).drift, testing::FieldsAre(Vec3{4, 5, 6}, -std::numbers::pi));
  EXPECT_THAT(read.shots.at(0).place, testing::EndsWith("a.toml:19"));
  EXPECT_THAT(read.shots.at(1).launch,
              testing::FieldsAre(0, 2, Vec3{-100, 5, 0}, Vec3{700, 0, 0}, 0.5));
}

TEST_F(Content, AScenariosMistakeIsToldWithItsLineCauseAndCure) {
  const std::vector<std::array<std::string, 3>> cases{
      {"arcade", "real",
       R"(a.toml:1: rules cannot be "real"; use "arcade", "historical" or "detailed")"},
      {"arcade", "historical", "a.toml:14: "},
      {"= 60", "= 241", "from 5 to 240"},
      {"2.75", "0", "from 0.1 to 10"},
      {"\"wall\"", "\"wal\"", "a.toml:6: no ship is named \"wal\""},
      {"[1, 2, 3]", "[1, 2e6, 3]", "a.toml:9: ship[2].position_m[2] cannot be 2000000"},
      {"[0, 0, 3000]", "[0, 100, 3000]", "m/s, and the limit is 3000"},
      {"0.5", "-0.5", "shot[1].at_s cannot be -0.5"},
      {"owner = 2", "owner = 3", "a.toml:18: there is no ship 3"},
      {"from_m = [-100, 5, 0]", "", "a.toml:13: shot[1] has no from_m"},
      {std::string(duel), "[shot]", "each headed [[shot]]"},
      {std::string(duel), "", "the scenario is empty"},
  };
  for (const auto& edit : cases) {
    EXPECT_THAT(refusal_of([&] { scenario(with(duel, edit[0], edit[1])); }), HasSubstr(edit[2]));
  }
}

constexpr std::string_view historical_table =
    "[historical]\ndrag_table = 'G7'\nform_factor = 1.1\n";

TEST_F(Content, AShellsDetailedTableIsOptionalAndHasNoDrag) {
  const Ruleset& detailed = *rules_named("detailed").value().ruleset;
  const std::string text = std::string(ap_shell) + std::string(historical_table);
  using testing::FieldsAre;
  EXPECT_THAT(figures_under(shell(text), detailed),
              FieldsAre(DragTable::g7, 1.1, ElementsAre(1, 0.08, 0.1, 0)));
  EXPECT_THAT(
      figures_under(shell(text + "[detailed]\nface_limit_factor = 1.05\ndud_chance = 0"), detailed),
      FieldsAre(DragTable::g7, 1.1, ElementsAre(1.05, 0.08, 0, 0)));
  for (const std::string key : {"form_factor", "drag_table", "drag_coefficient"}) {
    const std::string table = "[detailed]\n" + key + " = 1";
    EXPECT_THAT(refusal_of([&] { shell(text + table); }),
                HasSubstr("a.toml:16: unknown key \"" + key + "\" in detailed"));
  }
  EXPECT_THAT(refusal_of([&] { shell(text + "[detailed]\ndud_chance = 10"); }),
              HasSubstr("from 0 to 1"));
}

TEST_F(Content, TheDetailedRulesNeedAShellsHistoricalTable) {
  dir.write("bundled/shells/ap.toml", std::string(ap_shell) + "[detailed]\ndud_chance = 0");
  constexpr std::string_view text =
      "rules = 'detailed'\nduration_s = 90\n[[shot]]\nshell = 'ap'\nfrom_m = [0, 1, 0]\n"
      "velocity_mps = [1, 0, 0]\nexpect.end = 'dud'";
  EXPECT_THAT(refusal_of([&] { scenario(text); }),
              HasSubstr("no [historical] table, which the detailed rules need"));
  dir.write("bundled/shells/ap.toml", std::string(ap_shell) + std::string(historical_table));
  EXPECT_EQ(scenario(text).shots.at(0).expectation.value().end.value().value, EndReason::dud);
  EXPECT_EQ(scenario(text).duration_s, 90);
}

TEST_F(Content, TheCalibersAreThoseOfEveryShellThatLoads) {
  dir.write("bundled/shells/same.toml", ap_shell);
  dir.write("bundled/shells/broken.toml", "caliber_mm = 5");
  Library library(source);
  library.add_shell(dir.write("small.toml", with(ap_shell, "406", "380")).string());
  EXPECT_THAT(library.calibers_mm(), ElementsAre(380, 406));
}

}  // namespace
}  // namespace broadside::test
