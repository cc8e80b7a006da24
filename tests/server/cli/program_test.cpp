#include "tests/server/cli/program.hpp"

#include "tests/support/arcade_trajectories.hpp"

namespace broadside::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Program, TellsItsVersionAndItsOptions) {
  EXPECT_THAT(lines("--version"), ElementsAre("broadside " BROADSIDE_VERSION));
  EXPECT_THAT(call("--help").output, AllOf(HasSubstr("  run "), HasSubstr("  table ")));
  EXPECT_THAT(
      call("table --help").output,
      AllOf(HasSubstr("broadside table"), HasSubstr("default arcade"), HasSubstr("0 to 90")));
}

TEST_F(Program, CheckTellsWarningsFromErrorsAndFromUnusableInput) {
  EXPECT_EQ(lines("check wall.toml").back(), "No problems.");
  dir.write("odd.toml", "mesh = 'wall.obj'\nplates = { belt = 307, blet = 9 }");
  EXPECT_THAT(lines("check odd.toml").back(), StartsWith("warning: odd.toml:2"));
  EXPECT_THAT(
      lines("check wall.obj --thickness-mm 5 --json"),
      ElementsAre(
          AllOf(StartsWith(R"({"triangles":2,"area_m2":400.0,"bounds_m":{"min":[0.0,0.0,-10.0],)"),
                HasSubstr(R"("plates":[{"name":"belt","thickness_mm":5.0,"area_m2":400.0,)"),
                HasSubstr(R"("problems":[],"ok":true,"targets":[{"name":"wall.obj")"))));

  const Result bare = call("check wall.obj --json");
  EXPECT_EQ(bare.status, 1);
  EXPECT_THAT(bare.output,
              AllOf(HasSubstr(R"("thickness_mm":null)"), HasSubstr(R"("severity":"error")")));
  const Result missing = call("check none.obj --json");
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.output, AllOf(StartsWith(R"({"triangles":0,)"), HasSubstr("none.obj")));
  EXPECT_THAT(missing.messages, HasSubstr("none.obj"));
}

TEST_F(Program, NeverOverwritesAShipsFilesOrLeavesAPartialFile) {
  const auto bytes_of = [&](const char* name) { return read_file(dir.path() / name, INT32_MAX); };
  EXPECT_EQ(call("check wall.obj --write-ship new.toml").status, 0);
  EXPECT_THAT(call("check wall.obj --write-ship wall.toml").messages, HasSubstr("already exists"));
  EXPECT_THAT(bytes_of("wall.toml"), HasSubstr("307"));

  EXPECT_THAT(lines("export wall.toml a.glb --scenario shot.toml"),
              ElementsAre(HasSubstr("shell paths: 1")));
  const std::string before = bytes_of("a.glb");
  dir.write("again.toml", "mesh = 'a.glb'");
  EXPECT_THAT(call("export again.toml a.glb").messages, HasSubstr("own mesh"));
  EXPECT_THAT(call("export iowa b.glb --scenario shot.toml").messages, HasSubstr("has no ship"));
  EXPECT_EQ(call("export wall.toml wall.obj").status, 2);
  EXPECT_EQ(call("export wall.toml nowhere/a.glb").status, 2);

  const auto files = [&] {
    return std::ranges::distance(std::filesystem::directory_iterator(dir.path()));
  };
  const auto files_before = files();
  const Result full = call("-c \"ulimit -f 8; '" BROADSIDE_PROGRAM "' export iowa a.glb\"", "sh");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.messages, HasSubstr("cannot be written"));
  EXPECT_EQ(bytes_of("a.glb"), before);
  EXPECT_EQ(files(), files_before);
}

TEST_F(Program, AWrongCallExitsWithTwoAndOnlyAMessage) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no command was given; see `broadside --help`"},
      {"tabel", "unknown command \"tabel\""},
      {"table", "SHELL is required; see `broadside table --help`"},
      {"table ''", "SHELL is empty"},
      {"table ap.toml --cvs", "unknown option \"--cvs\""},
      {"table ap.toml --ranges-m 1 2", "unexpected argument \"2\""},
      {"table ap.toml --ranges-m 1 --elevations-deg 1", "excludes"},
      {"table ap.toml --elevations-deg 5,nan", "cannot be \"nan\"; give a number from 0 to 90"},
      {"table ap.toml --elevations-deg 91", "cannot be \"91\""},
      {"table ap.toml --elevations-deg=-1", "cannot be \"-1\""},
      {"table ap.toml --ranges-m 1,,2", "cannot be \"\""},
      {"table ap.toml --ranges-m 10km", "cannot be \"10km\""},
      {"table ap.toml --ranges-m 1000,90000", "90000 m is out of reach: ap carries 3"},
      {"table ap.toml --rules real", "give arcade or historical"},
      {"table ap.toml --rules historical", "ap.toml:1: the shell has no [historical] table"},
      {"table iowa_pa", "did you mean \"iowa_"},
      {"run nothing.toml", "nothing.toml: no such file"},
      {"run ap.toml", "unknown key"},
      {"--version >/dev/full", "cannot write to standard output"},
      {"run shot.toml --json >/dev/full", "cannot write to standard output"},
  };
  for (const auto& [words, message] : cases) {
    const Result result = call(words);
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_EQ(result.output, "") << words;
    EXPECT_THAT(result.messages, AllOf(StartsWith("broadside: "), HasSubstr(message)));
  }
}

void expect_row(const std::string& line, const ArcadeFlight& flight) {
  const std::vector<std::string> cells = split(line, ',');
  ASSERT_EQ(cells.size(), 9);
  EXPECT_EQ(std::stod(cells[0]), flight.elevation_deg);
  EXPECT_NEAR(std::stod(cells[1]), flight.range_m, arcade_tolerance.range_m);
  EXPECT_NEAR(std::stod(cells[2]), flight.time_s, arcade_tolerance.time_s);
  EXPECT_NEAR(std::stod(cells[3]), flight.fall_deg, arcade_tolerance.fall_deg);
  EXPECT_NEAR(std::stod(cells[4]), flight.speed_mps, arcade_tolerance.speed_mps);
  EXPECT_NEAR(std::stod(cells[5]), flight.raw_mm, arcade_tolerance.raw_mm);
}

TEST_F(Program, TablesAgreeWithTheReferenceTrajectories) {
  for (const ArcadeGun& gun : arcade_guns) {
    SCOPED_TRACE(gun.name);
    dir.write("gun.toml",
              fmt::format("kind = 'ap'\ncaliber_mm = {}\nmass_kg = {}\nmuzzle_speed_mps = {}\n"
                          "damage = 1\nfuze_delay_s = 0\nfuze_threshold_mm = 0\n"
                          "arcade = {{ drag_coefficient = {}, krupp = {}, normalization_deg = 6 }}",
                          gun.caliber_mm, gun.mass_kg, gun.muzzle_speed_mps, gun.drag_coefficient,
                          gun.krupp));
    std::vector<double> elevations_deg;
    elevations_deg.reserve(gun.flights.size());
    for (const ArcadeFlight& flight : gun.flights) elevations_deg.push_back(flight.elevation_deg);
    const auto table = lines(
        fmt::format("table gun.toml --csv --elevations-deg {}", fmt::join(elevations_deg, ",")));
    ASSERT_EQ(table.size(), gun.flights.size() + 1);
    EXPECT_EQ(table[0],
              "elevation_deg,range_m,time_s,fall_deg,speed_mps,raw_mm,belt_mm,deck_mm,"
              "deck_ricochet_chance");
    for (std::size_t row = 0; row < gun.flights.size(); ++row)
      expect_row(table[row + 1], gun.flights[row]);
  }
}

TEST_F(Program, ATableIsAlignedAndHasRoundRangesByDefault) {
  const std::vector<std::string> table = lines("table iowa_ap");
  ASSERT_GE(table.size(), 9);
  EXPECT_THAT(table[1], HasSubstr(" 2000.0 "));
  for (const std::string& line : table) EXPECT_EQ(line.size(), table[0].size());
}

TEST_F(Program, AContentDirectoryReplacesABundledShell) {
  dir.write("own/shells/iowa_ap.toml", with(ap_shell, "762", "100"));
  EXPECT_THAT(lines("table iowa_ap --content-dir own --elevations-deg 0").at(1),
              HasSubstr(" 100.0 "));
}

TEST_F(Program, InstalledItFindsItsContentBesideItsDirectory) {
  dir.write("prefix/share/broadside/shells/installed.toml", ap_shell);
  std::filesystem::create_directory(dir.path() / "prefix/bin");
  std::filesystem::copy_file(BROADSIDE_PROGRAM, dir.path() / "prefix/bin/broadside");
  EXPECT_EQ(call("table installed", "prefix/bin/broadside").output, call("table ap.toml").output);
}

TEST_F(Program, RunTellsEachShotAsALineOrAsEvents) {
  EXPECT_THAT(lines("run shot.toml"),
              ElementsAre(HasSubstr("shot 1  406 mm AP, 100 m: belt 307 mm at 0° through, burst")));
  EXPECT_THAT(lines("run shot.toml --json"),
              ElementsAre(StartsWith(R"({"tick":0,"time_s":0,"shell_fired":{"shell_id":1,)"),
                          AllOf(StartsWith(R"({"tick":4,)"), HasSubstr(R"("plate":"belt")"),
                                HasSubstr("PLATE_OUTCOME_PENETRATED")),
                          HasSubstr("END_REASON_BURST")));
}

}  // namespace
}  // namespace broadside::test
