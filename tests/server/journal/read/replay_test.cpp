#include <nlohmann/json.hpp>

#include "server/content/library.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "tests/server/cli/program.hpp"
#include "tests/server/journal/fake_environment.hpp"
#include "tests/server/journal/scripted_match.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

// A data directory with a finished match, 1, and an unfinished one, 2, of the bundled ships.
class Replay : public Program {
 protected:
  Replay() {
    const auto catalog = load_catalog({});
    const auto disk = open_data_dir(dir.path() / "data");
    const MatchPlan plan{.seats = 2, .ships = {2}};
    FakeEnvironment fake_environment;
    Journal journal(fake_environment.around(*disk), {});
    journal.recover(catalog, 0);
    for (const MatchId id : {1, 2}) {
      ScriptedMatch scripted_match(plan, catalog, journal.begin(id, plan, catalog));
      scripted_match.play(600);
      if (id == 1) scripted_match.end();
      events = scripted_match.emitted.size();
    }
    fake_environment.work();
  }

  std::string stored(const char* name) const {
    return read_file(dir.path() / "data/replays" / name, INT32_MAX);
  }

  std::size_t events = 0;
};

TEST_F(Replay, DumpsAndVerifiesFinishedAndUnfinishedMatches) {
  const std::vector<std::string> dumped = lines("replay dump data/replays/1.bsr");
  ASSERT_EQ(dumped.size(), events);
  EXPECT_TRUE(nlohmann::json::parse(dumped.at(events - 1)).contains("time_s"));
  EXPECT_EQ(split(call("replay dump data/replays/2.bsr").output), dumped);
  EXPECT_THAT(lines("replay verify data/replays/1.bsr").at(0), HasSubstr("600 ticks"));

  dir.write("torn.bsr", stored("2.bsr").substr(0, stored("2.bsr").size() - 1));
  const Result torn = call("replay verify torn.bsr");
  EXPECT_EQ(torn.status, 0);
  EXPECT_THAT(torn.messages, HasSubstr("middle of a write"));
}

TEST_F(Replay, TellsOtherContentFromDamageAndFromOtherFiles) {
  dir.write("mod/shells/iowa_ap.toml", ap_shell);
  const Result modded = call("replay verify data/replays/1.bsr --content-dir mod");
  EXPECT_EQ(modded.status, 1);
  EXPECT_THAT(modded.output, HasSubstr("the shell \"iowa_ap\" differs"));

  std::string damaged = stored("2.bsr");
  damaged[damaged.size() - 2000] ^= 1;
  dir.write("damaged.bsr", damaged);
  EXPECT_EQ(call("replay verify damaged.bsr").status, 1);
  EXPECT_THAT(call("replay dump damaged.bsr").messages, HasSubstr("damaged at byte"));

  damaged[4] = 3;
  dir.write("newer.bsr", damaged);
  EXPECT_THAT(call("replay dump newer.bsr").messages, HasSubstr("format version 3"));
  for (const std::string file : {"newer.bsr", "ap.toml", "missing.bsr", "data"}) {
    EXPECT_EQ(call("replay verify " + file).status, 2) << file;
  }
}

}  // namespace
}  // namespace broadside::test
