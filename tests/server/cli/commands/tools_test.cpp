#include "tests/server/cli/program.hpp"
#include "tests/support/historical_tables.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view small_sweep = " --ranges-m 3000,9000 --angles-deg 0,60 --shots 200";

void expect_flight(const std::string& line, const PublishedFlight& flight,
                   const FlightTolerance& tolerance) {
  const std::vector<std::string> cells = split(line, ',');
  const auto expect_share = [&](int column, std::optional<double> published, double share) {
    if (!published) return;
    EXPECT_NEAR(std::stod(cells.at(column)), *published, *published * share) << line;
  };
  expect_share(1, flight.range_m, tolerance.range_share);
  expect_share(2, flight.time_s, tolerance.time_share);
  expect_share(4, flight.speed_mps, tolerance.speed_share);
  if (!flight.fall_deg) return;
  EXPECT_NEAR(std::stod(cells.at(3)), *flight.fall_deg, tolerance.fall_deg) << line;
}

TEST_F(Program, HistoricalTablesAgreeWithThePublishedOnes) {
  for (const PublishedGun& gun : published_guns()) {
    SCOPED_TRACE(gun.name);
    dir.write("gun.toml",
              fmt::format("kind = 'ap'\ncaliber_mm = {}\nmass_kg = {}\nmuzzle_speed_mps = {}\n"
                          "damage = 1\nfuze_delay_s = 0\nfuze_threshold_mm = 0\n"
                          "historical = {{ drag_table = 'G7', form_factor = {} }}",
                          gun.caliber_mm, gun.mass_kg, gun.muzzle_speed_mps, gun.g7_form_factor));
    for (const PublishedFlight& flight : gun.flights) {
      const auto table = lines(fmt::format("table gun.toml --rules historical --csv --{} {}",
                                           flight.elevation_deg ? "elevations-deg" : "ranges-m",
                                           flight.elevation_deg.value_or(flight.range_m)));
      expect_flight(table.at(1), flight, gun.tolerance);
    }
  }
}

TEST_F(Program, ShotExplainsATorpedo) {
  const auto shot = [&](const std::string& arguments) {
    return fmt::format("{}", fmt::join(lines("shot eel.toml " + arguments), "\n"));
  };
  dir.write("eel.toml",
            "kind = 'torpedo'\ncaliber_mm = 533\nmass_kg = 1500\nmuzzle_speed_mps = 50\n"
            "damage = 10000\ndepth_m = 5");
  dir.write("side.obj", "v -9 -9 -9\nv -9 9 -9\nv -9 9 9\nv -9 -9 9\nf 1 2 3 4\n");
  dir.write("side.toml",
            "mesh = 'side.obj'\nhit_points = 9000\nplates.'*' = 200\n"
            "compartments.engine = { kind = 'engine', box_m = [[1, -9, -9], [5, 0, 9]] }");
  // The blast halves once for the 10 m and once for the 200 mm.
  EXPECT_THAT(
      shot("side.toml --range-m 1000"),
      AllOf(HasSubstr("1000 m in 20.00 s"), HasSubstr("Blast: 10.00 m to engine"),
            HasSubstr("25.0% arrives"), HasSubstr("Damage: 5500, in engine; 3500 hit points left"),
            HasSubstr("engine begins to flood")));
  EXPECT_THAT(shot("side.toml --range-m 199"), HasSubstr("It arms only after 200 m"));
  EXPECT_THAT(shot("fletcher --range-m 1000"), HasSubstr("It passed under"));
}

TEST_F(Program, EveryExampleDoesWhatItExpects) {
  const std::vector<std::string> emitted = lines("run '" BROADSIDE_EXAMPLES "'/*.toml");
  const auto shots = std::ranges::count_if(
      emitted, [](const std::string& line) { return line.find(" s  shot ") != line.npos; });
  EXPECT_GE(shots, 10);
  EXPECT_EQ(emitted.back(), fmt::format("Shots as expected: {0} of {0}", shots));
}

TEST_F(Program, RunNamesEachDifferenceAndGoesOnToTheNextFile) {
  const std::string shot = read_file(dir.path() / "shot.toml", INT32_MAX) + "\n[shot.expect]\n";
  dir.write("good.toml", shot + "plates = ['belt']\nend = 'burst'\ndamage_class = 'none'");
  dir.write("bad.toml", shot +
                            "plates = [\n{ plate = 'belt', outcome = 'stopped' }]\nend = 'splash'\n"
                            "damage_class = 'citadel'\ncompartment = 'hold'");
  dir.write("short.toml", shot + "plates = []");
  dir.write("long.toml", shot + "plates = ['belt',\n'deck']");
  const Result result = call("run bad.toml short.toml long.toml good.toml");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, HasSubstr("Shots as expected: 1 of 4"));
  EXPECT_THAT(
      split(result.messages),
      ElementsAre(
          StartsWith(
              R"(bad.toml:9: shot 1: expected plate 1 to be "belt" stopped, got "belt" penetrated)"),
          R"(bad.toml:10: shot 1: expected end "splash", got "burst")",
          R"(bad.toml:11: shot 1: expected damage_class "citadel", got "none")",
          R"(bad.toml:12: shot 1: expected compartment "hold", got no damage)",
          StartsWith(R"(short.toml:8: shot 1: expected no plate 1, got "belt")"),
          R"(long.toml:9: shot 1: expected plate 2 to be "deck", got no such hit)"));

  const Result json = call("run --json bad.toml good.toml");
  EXPECT_EQ(json.status, 1);
  EXPECT_EQ(json.output, call("run shot.toml --json").output + call("run shot.toml --json").output);

  const Result broken = call("run nothing.toml bad.toml");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.messages, AllOf(HasSubstr("nothing.toml"), HasSubstr("bad.toml:10")));

  dir.write("typo.toml", shot + "end = 'brust'");
  EXPECT_THAT(call("run typo.toml").messages,
              AllOf(HasSubstr("typo.toml:8"), HasSubstr("\"burst\"?")));
}

TEST_F(Program, ShotTellsTheArcEachPlateTheBurstAndTheDamage) {
  EXPECT_THAT(call("shot iowa_ap iowa --range-m 15000").output,
              AllOf(HasSubstr("falling at 11.5"), HasSubstr("Plate 1: hull, penetrated"),
                    HasSubstr("stays unarmed"), HasSubstr("Plate 2: belt, penetrated"),
                    HasSubstr("angle 30.5°, nominal 307 mm, effective 337."),
                    HasSubstr("End: burst"), HasSubstr("Damage: 13500, citadel")));
  EXPECT_THAT(call("shot iowa_ap iowa --range-m 15000 --aim-m -16,200,0").output,
              HasSubstr("It missed the ship."));
}

TEST_F(Program, ShotCheckAndExportIncludeTheTurrets) {
  EXPECT_THAT(call("shot iowa_ap iowa --range-m 9000 --aim-m 0,12,40").output,
              HasSubstr("Plate 1: turret side on turret_2, "));

  dir.write("gun.obj",
            fmt::format("{}o Mount\nv 0 20 0\nv 0 30 0\nv 0 20 5\nf -3 -2 -1\n", wall_obj));
  const std::string ship =
      "mesh = 'gun.obj'\nplates.belt = 9\n"
      "batteries.main = { shells = ['ap.toml'], reload_s = 1, range_max_m = 1 }\n"
      "turrets.Mount = { battery = 'main', pivot_m = [0, 20, 0], muzzles_m = [[0, 21, -4]], "
      "arc_deg = [30, 330] }";
  dir.write("gun.toml", ship);
  EXPECT_THAT(call("check gun.toml").output,
              AllOf(StartsWith("3 triangles"), HasSubstr("to 30.000 (the sea"),
                    HasSubstr("180.0  30.0 to 330.0"), Not(HasSubstr("no armor turns"))));
  dir.write("run.toml", with(read_file(dir.path() / "shot.toml", INT32_MAX), "wall", "gun"));
  EXPECT_THAT(call("export gun.toml gun.glb --scenario run.toml").output,
              HasSubstr("triangles: 3, plates: 1, shell paths: 1"));

  dir.write("gun.toml", with(ship, "Mount", "mount"));
  EXPECT_THAT(
      lines("check gun.toml"),
      testing::Contains(AllOf(StartsWith("warning: gun.toml:4: no armor turns with turrets.mount"),
                              HasSubstr("did you mean \"Mount\"?"))));
}

TEST_F(Program, CheckReportsOnAMap) {
  EXPECT_THAT(
      call("check archipelago").output,
      AllOf(StartsWith("A map of 20000 by 20000 m\nTeam 1: 12 spawns"), HasSubstr("No problems.")));
  EXPECT_THAT(call("check straits").output,
              HasSubstr("Zone \"A\": a radius of 1100 m at x = -1800, z = -4300\n"));
  EXPECT_THAT(
      call("check straits --json").output,
      HasSubstr(R"("zones":[{"name":"A","position_m":[-1800.0,0.0,-4300.0],"radius_m":1100.0})"));
  dir.write("pond.toml", "size_m = [500, 600]\nspawn = [{ team = 1, position_m = [1, 0, 2] }]");
  const Result result = call("check pond.toml --json");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, AllOf(StartsWith(R"({"size_m":[500.0,600.0],"spawns":[{"team":1,)"),
                                   HasSubstr("team 2 has no spawn")));
}

TEST_F(Program, ASavedShotIsRepeatedFromAnotherDirectory) {
  dir.write("own/shells/own_ap.toml", with(ap_shell, "762", "700"));
  dir.write("own/ships/own.toml", "mesh = '../../wall.obj'\nplates.belt = 100");
  dir.write("it's \"odd\".toml", ap_shell);
  std::filesystem::create_directories(dir.path() / "suite/deep");
  for (const std::string_view words :
       {"iowa_ap iowa --angle-deg 37.3 --rules historical",
        "iowa_he iowa --aim-m 3,9,62 --angle-deg -120",
        "it*.toml wall.toml --angle-deg 52 --seed 1", "it*.toml wall.toml --angle-deg 52 --seed 4",
        "own_ap own --content-dir own/"}) {
    const std::string emitted =
        call(fmt::format("shot {} --range-m 9876.5 --save suite/deep/saved.toml", words)).output;
    EXPECT_THAT(emitted, HasSubstr("Plate 1")) << words;
    EXPECT_EQ(lines("run suite/deep/saved.toml").back(), "Shots as expected: 1 of 1") << words;
    EXPECT_EQ(call("-C suite '" BROADSIDE_PROGRAM "' run deep/saved.toml --json", "env").output,
              call("run suite/deep/saved.toml --json").output);
  }
  EXPECT_THAT(call("shot ap.toml wall.toml --range-m 900 --save ap.toml").messages,
              HasSubstr("is not a saved shot"));
  EXPECT_EQ(read_file(dir.path() / "ap.toml", INT32_MAX), ap_shell);
}

TEST_F(Program, ASweepSaysWhereItsDispersionIsFromAndItsSharesAddUp) {
  const auto sweep = [&](std::string_view words) {
    return call(fmt::format("sweep {} --csv{}", words, small_sweep));
  };
  EXPECT_THAT(sweep("iowa_ap wall.toml").messages, HasSubstr("battery \"main\" of iowa"));
  dir.write("odd.toml", with(with(ap_shell, "406", "356"), "1225", "680"));
  EXPECT_THAT(sweep("odd.toml wall.toml").messages,
              HasSubstr("typical battleship: 0.01 × range + 60 m"));
  EXPECT_THAT(sweep("ap.toml wall.toml --dispersion-slope 0 --dispersion-base-m 0").output,
              HasSubstr("\n3000.000000,60.000000,0.000000,0.000000,0.000000,1.000000,"));

  const Result result = sweep("iowa_ap iowa --threads 1");
  EXPECT_EQ(result.output, sweep("iowa_ap iowa --threads 5").output);
  EXPECT_THAT(result.messages, Not(HasSubstr("\r"))) << "a progress bar is for a terminal";
  const std::vector<std::string> table = split(result.output);
  ASSERT_EQ(table.size(), 5);
  EXPECT_EQ(
      table[0],
      "range_m,angle_deg,citadel,penetration,overpenetration,ricochet,stopped,passed,miss,"
      "mean_damage,hit,citadel_of_hits,penetration_of_hits,overpenetration_of_hits,"
      "ricochet_of_hits,stopped_of_hits,passed_of_hits,immunity_angle_deg,immunity_step_m,"
      "immunity_direct_from_m,immunity_direct_to_m,immunity_total_from_m,immunity_total_to_m");
  std::vector<double> row;
  for (const std::string& cell : split(table[1], ',')) row.push_back(std::stod(cell));
  EXPECT_NEAR(row[2] + row[3] + row[4] + row[5] + row[6] + row[7] + row[8], 1, 1e-9);
  EXPECT_NEAR(row[9], 13500 * (row[2] + 0.33 * row[3] + 0.1 * row[4]), 1e-5);
}

TEST_F(Program, AVariantOfAShellKeepsItsGunsDispersion) {
  const auto sweep = [&](std::string_view shell, std::string_view ship = "wall.toml") {
    return call(fmt::format("sweep {} {} --content-dir own --csv{}", shell, ship, small_sweep));
  };
  // A second gun of Iowa's caliber, which scatters more.
  const std::string shell = with(ap_shell, "1225", "1000");
  dir.write("own/shells/wild_ap.toml", shell);
  dir.write("own/ships/wild.toml",
            "mesh = '../../wall.obj'\nplates.belt = 9\nbatteries.main = { shells = ['wild_ap'], "
            "reload_s = 1, range_max_m = 20000, dispersion = { slope = 0.02 } }\n"
            "turrets.a = { battery = 'main', pivot_m = [0, 0, 0], muzzles_m = [[0, 0, 1]] }");
  dir.write("copy.toml", shell);
  EXPECT_EQ(sweep("copy.toml", "fletcher").output, sweep("wild_ap", "fletcher").output);
  for (const std::string& variant : {with(shell, "2520", "2646"), with(shell, "406", "410")}) {
    dir.write("variant.toml", variant);
    EXPECT_THAT(sweep("variant.toml").messages, HasSubstr("of wild, which fires wild_ap: 0.02 ×"));
  }
  EXPECT_THAT(sweep("ap.toml").messages, HasSubstr("of iowa, which fires iowa_ap"));
  EXPECT_THAT(sweep("copy.toml --dispersion-slope 0.001").messages, HasSubstr("flags: 0.001 ×"));
}

TEST_F(Program, ACommaThatMaySeparateThousandsIsRefused) {
  for (const std::string_view command : {"table ap.toml", "sweep ap.toml wall.toml"}) {
    for (const std::string_view list :
         {"12,500", "8000,12,500", "5,000,10,000", "120,000", "1,500.5"}) {
      const Result result = call(fmt::format("{} --ranges-m {}", command, list));
      EXPECT_EQ(result.status, 2) << list;
      EXPECT_THAT(result.messages, HasSubstr("may be one number or two")) << list;
    }
  }
  EXPECT_THAT(call("table ap.toml --ranges-m 12,500").messages,
              HasSubstr(R"(write "12500" for one, or "12.0,500" for two)"));
  for (const std::string list :
       {"12.0,500", "100,500", "50,100,200", "0,500", "5000,800", "12,5000"}) {
    EXPECT_EQ(lines("table ap.toml --csv --ranges-m " + list).size(), split(list, ',').size() + 1);
  }
  EXPECT_EQ(
      call("sweep ap.toml wall.toml --csv --ranges-m 900 --angles-deg 90,180 --shots 1").status, 0);
  EXPECT_EQ(call("shot ap.toml wall.toml --range-m 900 --aim-m 0,12,120").status, 0);
}

TEST_F(Program, NamesInFlagsMatchInAnyCase) {
  EXPECT_EQ(lines("shot IOWA_AP Yamato --range-m 9000 --rules Historical"),
            lines("shot iowa_ap yamato --range-m 9000 --rules historical"));
  EXPECT_EQ(lines("check Archipelago"), lines("check archipelago"));
}

TEST_F(Program, NamesStayTextInCharts) {
  dir.write("<b>&\x1b\xff.toml", ap_shell);
  for (const std::string& words : {std::string("table ?b*.toml --svg --elevations-deg 0"),
                                   fmt::format("sweep ?b*.toml wall.toml --svg{}", small_sweep)}) {
    EXPECT_THAT(call(words).output,
                AllOf(StartsWith("<svg "), HasSubstr("&lt;b&gt;&amp;\\x1b\\xff"),
                      Not(HasSubstr("<b>")), Not(HasSubstr("nan")), testing::EndsWith("</svg>\n")));
  }
}

TEST_F(Program, EveryToolNamesTheFileTheLineAndTheCureOfAMistake) {
  struct Mistake {
    std::string shell;
    std::string range_m;
    std::string place;
    std::string hint;
  };
  const std::vector<Mistake> mistakes{
      {with(ap_shell, "mass_kg", "mas_kg"), "900", "gun.toml:3: ", "did you mean \"mass_kg\"?"},
      {with(ap_shell, "1225", "-1225"), "900", "gun.toml:3: ", "give a number from 0.001"},
      {std::string(ap_shell.substr(0, ap_shell.find('['))), "900",
       "gun.toml:1: ", "no [arcade] table, which the arcade rules need; add one"},
      {std::string(ap_shell), "90000", "gun.toml:4: 90000 m is out of reach", "ask for less"},
  };
  dir.write("try.toml",
            with(read_file(dir.path() / "shot.toml", INT32_MAX), "ap.toml", "gun.toml"));
  for (const auto& [shell, range_m, place, hint] : mistakes) {
    dir.write("gun.toml", shell);
    std::vector<std::string> calls{"table gun.toml --ranges-m " + range_m,
                                   "shot gun.toml wall.toml --range-m " + range_m,
                                   "sweep gun.toml wall.toml --ranges-m " + range_m};
    if (shell != ap_shell) calls.emplace_back("run try.toml");  // A scenario states no range.
    for (const std::string& words : calls) {
      const Result result = call(words);
      EXPECT_EQ(result.status, 2) << words;
      EXPECT_EQ(result.output, "") << words;
      EXPECT_THAT(result.messages, AllOf(HasSubstr(place), HasSubstr(hint))) << words;
    }
  }
}

TEST_F(Program, AWrongCallOfAToolIsRefused) {
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {"shot ap.toml wall.toml", "--range-m is required"},
           {"shot ap.toml wall.toml --range-m 900 --aim-m 1,2", "three numbers"},
           {"shot ap.toml wall.toml --range-m 900 --aim-m 0,90000,0", "aim lower"},
           {"shot ap.toml wall.toml --range-m 900 --save no/such.toml", "cannot be written"},
           {"sweep ap.toml wall.toml --shots 0", "from 1 to"},
           {"sweep ap.toml wall.toml --csv --svg", "excludes"},
           {"sweep ap.toml wall.toml --ranges-m $(seq -s, 1000) --angles-deg $(seq -s, 101)",
            "limit of 100000 cells"},
           {"run", "SCENARIO is required"}}) {
    const Result result = call(words);
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_THAT(result.messages, HasSubstr(message));
  }
}

TEST_F(Program, RunGoesOnForItsDurationAndTellsOfAShipThatFloods) {
  dir.write("barge.obj",
            "v -2 -2 -5\nv 2 -2 -5\nv 2 -2 5\nv -2 -2 5\nv -2 1 -5\nv 2 1 -5\nv 2 1 5\nv -2 1 5\n"
            "f 1 4 8 5\nf 2 3 7 6\nf 5 6 7 8\nf 1 2 3 4\nf 1 2 6 5\nf 4 3 7 8\n");
  dir.write("barge.toml",
            "mesh = 'barge.obj'\nhit_points = 90000\nplates.'*' = 10\n"
            "compartments.hold = { kind = 'hull', box_m = [[-2, -2, -5], [2, 1, 5]] }");
  const std::string scenario =
      "[[ship]]\nclass = 'barge.toml'\n"
      "[[shot]]\nshell = 'iowa_ap'\nfrom_m = [0, 5, 0]\nvelocity_mps = [0, -500, 0]";
  dir.write("short.toml", scenario);
  dir.write("long.toml", "duration_s = 120\n" + scenario);
  EXPECT_THAT(lines("run short.toml"), ElementsAre(HasSubstr("hold flooding")));
  EXPECT_THAT(lines("run long.toml").back(),
              HasSubstr(" s  ship 1 sinks by flooding: it foundered"));
}

}  // namespace
}  // namespace broadside::test
