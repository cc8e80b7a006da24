#include <nlohmann/json.hpp>

#include "tests/server/cli/program.hpp"

namespace broadside::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Designer : public Program {
 protected:
  json rows(const std::string& words) const {
    const Result result = call(words + " --json");
    EXPECT_EQ(result.status, 0) << result.messages;
    return json::parse(result.output).at("rows");
  }

  json compare(const std::string& words) const { return rows("compare --shots 200 " + words); }
};

double number(const json& row, const std::string& key) { return row.at(key).get<double>(); }

TEST_F(Designer, CompareHasEachPairWithTheFiguresOfASweep) {
  const std::string words = "--shells iowa_ap,baltimore_he,IOWA_AP --ships fletcher,yamato";
  const json all = compare(words + " --threads 1");
  EXPECT_EQ(all, compare(words + " --threads 3"));
  ASSERT_EQ(all.size(), 4);
  EXPECT_EQ(all[1]["shell"], "iowa_ap");
  EXPECT_EQ(all[1]["ship"], "yamato");
  const json swept = rows("sweep iowa_ap yamato --shots 200 --ranges-m 10000 --angles-deg 0")[0];
  for (const char* key : {"range_m", "hit", "citadel", "miss", "stopped_of_hits", "mean_damage"}) {
    EXPECT_EQ(all[1].at(key), swept.at(key)) << key;
  }
  // Nine guns fire twice a minute.
  EXPECT_DOUBLE_EQ(number(all[1], "damage_per_minute"), 18 * number(swept, "mean_damage"));

  const json& burning = all[3];
  EXPECT_GT(number(burning, "fire_damage_per_minute"), 0);
  EXPECT_NEAR(
      number(burning, "damage_per_minute") - number(burning, "fire_damage_per_minute"),
      number(burning, "guns") * 60 / number(burning, "reload_s") * number(burning, "mean_damage"),
      1e-6);
}

TEST_F(Designer, AChangeIsTheDifferenceOfTwoRuns) {
  const std::string words = "--shells iowa_ap,iowa_he --ships yamato";
  const json before = compare(words);
  const json after = compare(words + " --set iowa_ap.damage=27000");
  EXPECT_DOUBLE_EQ(number(after[0], "damage_per_minute_change"),
                   number(before[0], "damage_per_minute"));
  EXPECT_NEAR(number(after[0], "damage_per_minute_change_error"),
              number(before[0], "damage_per_minute_error"), 1e-6);
  EXPECT_EQ(after[1].at("damage_per_minute_change"), 0);
  EXPECT_EQ(after[1].at("damage_per_minute_change_error"), 0);

  EXPECT_DOUBLE_EQ(
      number(compare(words + " --set iowa.batteries.main.reload_s=15")[0], "damage_per_minute"),
      2 * number(before[0], "damage_per_minute"));
  EXPECT_DOUBLE_EQ(
      number(compare(words + " --set constants.fires_max=0")[1], "fire_damage_per_minute_change"),
      -number(before[1], "fire_damage_per_minute"));
}

TEST_F(Designer, CompareSaysWhoseGunsFireAndHowFar) {
  dir.write("odd.toml", with(with(ap_shell, "406", "356"), "1225", "680"));
  const json all = compare("--shells ap.toml,odd.toml,iowa_secondary --ships fletcher");
  EXPECT_EQ(all[0]["battery"], "battery \"main\" of iowa, which fires iowa_ap");
  EXPECT_EQ(all[1]["battery"], "a typical battleship");
  EXPECT_EQ(all[0]["range_m"], 5000);

  const json far = compare("--shells iowa_secondary --ships fletcher --ranges-m 7000")[0];
  EXPECT_EQ(far.at("in_range"), false);
  EXPECT_EQ(far.at("hit"), nullptr);
  EXPECT_EQ(far.at("damage_per_minute"), 0);
}

TEST_F(Designer, ASheetGivesAShellForEachRow) {
  dir.write("guns.csv",
            "name,kind,caliber_mm,mass_kg,muzzle_speed_mps,damage,penetration_mm,"
            "arcade.drag_coefficient\nlight,he,127,25,792,1800,21,0.35\n"
            "heavy,he,406,862,820,5700,68,0.35\n");
  const json all = compare("--shells guns.csv,iowa_ap --ships fletcher");
  ASSERT_EQ(all.size(), 3);
  EXPECT_EQ(all[1]["shell"], "heavy");
  EXPECT_EQ(rows("table guns.csv --ranges-m 5000").size(), 2);
}

TEST_F(Designer, SetGivesWhatAnEditedFileGives) {
  const std::vector<std::string> commands{
      "table ap.toml --csv", "shot ap.toml wall.toml --range-m 9000",
      "sweep ap.toml wall.toml --csv --ranges-m 9000 --angles-deg 0 --shots 100"};
  for (const std::string& command : commands) {
    dir.write("ap.toml", ap_shell);
    const std::string plain = call(command).output;
    std::string set = call(command + " --set ap.arcade.krupp=1000").output;
    if (command.starts_with("shot")) set = with(set, "With --set ap.arcade.krupp=1000\n", "");
    dir.write("ap.toml", with(ap_shell, "2520", "1000"));
    EXPECT_EQ(set, call(command).output) << command;
    EXPECT_NE(set, plain) << command;
  }
}

TEST_F(Designer, AWrongCallIsRefused) {
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {"compare --shells iowa_ap", "--ships are required"},
           {"compare --shells iowa_ap, --ships iowa", "empty entry"},
           {"compare --shells fletcher_torpedo --ships iowa", "torpedo"},
           {"compare --shells iowa_ap --ships wall.toml --set yamato.hit_points=9", "yamato"},
           {"sweep iowa_ap wall.toml --set yamato.hit_points=9", "yamato"},
           {"table iowa_ap --set yamato_ap.damage=9", "yamato_ap"},
           {"table iowa_ap,yamato_app", "yamato_app"},
           {"table iowa_ap,fletcher_he --ranges-m 90000", "out of reach"},
           {"shot ap.toml wall.toml --range-m 900 --set other.damage=9", "other"},
           {"shot ap.toml wall.toml --range-m 900 --set ap.damage=9 --save s.toml",
            "would lack"}}) {
    const Result result = call(words);
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_EQ(result.output, "") << words;
    EXPECT_THAT(result.messages, HasSubstr(message)) << words;
  }
  EXPECT_FALSE(std::filesystem::exists(dir.path() / "s.toml"));
}

TEST_F(Designer, ATableOfSeveralShellsHasTheRowsOfEach) {
  const std::string ranges = " --csv --ranges-m 5000,30000";
  const auto heavy = lines("table iowa_ap" + ranges);
  const auto light = lines("table fletcher_he --csv --ranges-m 5000");
  EXPECT_THAT(lines("table fletcher_he,iowa_ap" + ranges),
              ElementsAre("shell," + heavy[0], "fletcher_he," + light[1], "iowa_ap," + heavy[1],
                          "iowa_ap," + heavy[2]));
  dir.write("own/shells/a,b.toml", ap_shell);
  EXPECT_EQ(lines("table a,b --content-dir own"), lines("table own/shells/a,b.toml"));
}

TEST_F(Designer, ThereIsNoDeckFigureWhereTheShellAlwaysRicochets) {
  const std::string words = "table ap.toml --ranges-m 10000,34000";
  EXPECT_THAT(lines(words),
              ElementsAre(EndsWith("deck_mm"), EndsWith("ricochet"), Not(EndsWith("ricochet"))));
  const json both = rows(words);
  EXPECT_EQ(both[0].at("deck_ricochet_chance"), 1);
  EXPECT_NEAR(number(both[1], "deck_ricochet_chance"), (45 - number(both[1], "fall_deg")) / 15,
              1e-9);
  EXPECT_EQ(rows("table iowa_he --ranges-m 10000")[0].at("deck_ricochet_chance"), 0);
  const auto dots = [&](const std::string& range_m) {
    return std::ranges::count_if(
        lines("table ap.toml --svg --ranges-m " + range_m),
        [](const std::string& line) { return line.starts_with("<circle"); });
  };
  EXPECT_EQ(dots("10000") + 1, dots("34000"));
}

TEST_F(Designer, TheRowsOfASweepHaveItsImmunityZone) {
  const json all = json::parse(
      call("sweep iowa_ap iowa --rules historical --ranges-m 9000 --angles-deg 0 --shots 99 --json")
          .output);
  const json& row = all.at("rows").at(0);
  const json& zone = all.at("immunity_zone");
  EXPECT_EQ(row.at("immunity_direct_from_m"), zone.at("direct").at("from_m"));
  EXPECT_EQ(row.at("immunity_direct_to_m"), zone.at("direct").at("to_m"));
  EXPECT_EQ(zone.at("total"), nullptr);
  EXPECT_EQ(row.at("immunity_total_to_m"), 0);
  EXPECT_DOUBLE_EQ(number(row, "citadel_of_hits") * number(row, "hit"), number(row, "citadel"));
}

TEST_F(Designer, NamesStayTextInCsvAndInCharts) {
  for (const auto& [name, field] :
       std::vector<std::pair<std::string, std::string>>{{"=1+1", "'=1+1"},
                                                        {"@a", "'@a"},
                                                        {" -2", " '-2"},
                                                        {"16\", long", R"("16"", long")"},
                                                        {"a;+1", R"("a;'+1")"},
                                                        {"a\nb", "a\\nb"}}) {
    dir.write(name + ".toml", ap_shell);
    const auto table =
        lines(fmt::format("compare --shells './{}.toml' --ships wall.toml --shots 2 --csv", name));
    ASSERT_EQ(table.size(), 2);
    EXPECT_THAT(table[1], StartsWith(field + ",wall,"));
  }
  dir.write("<b>&.toml", ap_shell);
  for (const char* words : {"compare --shells '<b>&.toml' --ships wall.toml --shots 2 --svg",
                            "table '<b>&.toml,ap.toml' --svg"}) {
    EXPECT_THAT(call(words).output, AllOf(HasSubstr(">&lt;b&gt;&amp;<"), Not(HasSubstr("<b>")),
                                          Not(HasSubstr("nan")), EndsWith("</svg>\n")));
  }
}

}  // namespace
}  // namespace broadside::test
