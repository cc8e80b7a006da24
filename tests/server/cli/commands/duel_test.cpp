#include "tests/server/cli/program.hpp"

namespace broadside::test {
namespace {

using DuelCommand = Program;
using testing::HasSubstr;

TEST_F(DuelCommand, PrintsTheFiguresAsTextOrJson) {
  const std::string words = "duel iowa,iowa baltimore --matches 2 --map open_sea";
  EXPECT_THAT(call(words).output, testing::ContainsRegex("Team 1 +2 +100.0% +34.2 to 100.0%"));
  EXPECT_THAT(lines(words + " --json"),
              testing::ElementsAre(testing::StartsWith(R"({"matches":2,"wins":[0,2,0],)")));
}

TEST_F(DuelCommand, RecordsTheEventsThatItPrintsAndTheRecordingVerifies) {
  const std::string words = "duel iowa,fletcher baltimore --mode domination --data-dir data";
  const std::vector<std::string> events = lines(words + " --events");
  EXPECT_THAT(events.back(), HasSubstr("match_ended"));
  EXPECT_TRUE(lines("replay dump data/replays/1.bsr") == events);
  lines(words + " --matches 1 --seed 2");
  EXPECT_THAT(lines("replay verify data/replays/2.bsr").at(0), HasSubstr("agrees"));
}

TEST_F(DuelCommand, RefusesWhatItCannotPlay) {
  dir.write("pond.toml",
            "size_m = [9000, 9000]\n[[spawn]]\nteam = 1\nposition_m = [0, 0, -3000]\n"
            "[[spawn]]\nteam = 2\nposition_m = [0, 0, 3000]");
  for (const auto& [words, cause] :
       {std::pair("iowa iowq", "iowq"), std::pair("iowa, iowa", "lacks a ship's name"),
        std::pair("iowa wall.toml", "has no weapons"), std::pair("iowa iowa --map moon", "moon"),
        std::pair("iowa iowa --map pond.toml --mode domination", "needs zones"),
        std::pair("iowa iowa --data-dir wall.toml", "wall.toml"),
        std::pair("iowa iowa --json --events", "--json")}) {
    const Result result = call(std::string("duel ") + words);
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_THAT(result.messages, HasSubstr(cause)) << words;
  }
}

}  // namespace
}  // namespace broadside::test
