// What outlasts a match: its result, and its key.

#include "server/journal/read/results.hpp"

#include <set>
#include <stdexcept>

#include "server/journal/write/ended_keys.hpp"
#include "server/journal/write/result_sender.hpp"
#include "tests/server/host/fakes.hpp"
#include "tests/server/journal/fixture.hpp"

namespace broadside::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(Recording, AResultOutlastsItsRecording) {
  restart({.gigabytes = 1e-5});
  const ScriptedMatch running = play(3000, 1);
  play_out(30, 2);
  EXPECT_EQ(disk.list("replays").size(), 1U);
  fake_environment.time_s += 100 * 86'400;
  play_out(30, 3);
  EXPECT_TRUE(find_result(disk, 2));
}

TEST_F(Recording, WithoutADataDirectoryOnlyRunningMatchesAndTheirContentAreKept) {
  catalog = barge_catalog(9);
  restart({.keeps_finished = false});
  play(30, 1);
  play_out(30, 2);
  EXPECT_EQ(restart({.keeps_finished = false}).size(), 1U);
  EXPECT_EQ(disk.list("replays").size(), 1U);
  EXPECT_EQ(disk.list("content").size(), 1U);
  EXPECT_THAT(disk.list("results"), IsEmpty());
  EXPECT_EQ(journal().last_match_id(), 2U);
  EXPECT_TRUE(journal().ended_keys().contains(plan.key));
}

TEST_F(Recording, AnEndedKeyOutlastsTheResultAndATornLine) {
  for (const MatchId id : {1, 2}) {
    plan.key = std::to_string(id);
    play_out(3, id);
    disk.put("ended_keys", disk.files().at("ended_keys") + "12ab");
  }
  plan.key = "running";
  play(3, 3);
  fake_environment.time_s += 86'400;
  restart({.days = 0.5});
  fake_environment.work();
  restart();
  EXPECT_THAT(disk.list("results"), IsEmpty());
  EXPECT_TRUE(journal().ended_keys().contains("1"));
  EXPECT_TRUE(journal().ended_keys().contains("2"));
  EXPECT_FALSE(journal().ended_keys().contains("running"));
}

TEST_F(Recording, EndedKeysComeFromTheResultsIfTheyHaveNoFile) {
  play_out(3);
  disk.remove("ended_keys");
  disk.put("results/2.json", "no JSON");
  fake_environment.time_s += 86'400;
  restart();
  EXPECT_TRUE(journal().ended_keys().contains(plan.key));
  EXPECT_TRUE(disk.files().contains("ended_keys"));
}

class Sending : public testing::Test {
 protected:
  static std::string result(MatchId id) {
    return R"({"match_key":"","began_unix_s":1,"match_id":)" + std::to_string(id) + "}";
  }

  void finish(MatchId id, bool is_stored) {
    sender.add(id, result(id));
    if (is_stored) sender.store(id);
    sender.release(id);
  }

  void receive(const std::string& body, const std::string& key) {
    attempts_s.push_back(world.unix_s());
    if (is_down || body == refused) throw std::runtime_error("no");
    taken.push_back(body);
    keys.insert(key);
  }

  FakeWorld world;
  FakeDisk disk;
  bool is_down = true;
  std::string refused;
  std::vector<double> attempts_s;
  std::vector<std::string> taken;
  std::set<std::string> keys;
  ResultSender sender{{&disk, world, world, world, world},
                      std::bind_front(&Sending::receive, this)};
};

TEST_F(Sending, TheWaitsDoubleUpToHalfAMinute) {
  finish(1, true);
  world.advance(100);
  std::vector<double> waits_s;
  for (std::size_t i = 1; i < attempts_s.size(); ++i) {
    waits_s.push_back(attempts_s[i] - attempts_s[i - 1]);
  }
  EXPECT_THAT(waits_s, ElementsAre(0.5, 1, 2, 4, 8, 16, 30, 30));
  is_down = false;
  sender.begin_stopping();
  world.advance(0);
  EXPECT_THAT(taken, ElementsAre(result(1)));
  world.advance(100);
  EXPECT_EQ(taken.size(), 1U);
  EXPECT_THAT(disk.files(), IsEmpty());
}

TEST_F(Sending, AResultThatIsAlwaysRefusedHoldsUpNoOther) {
  is_down = false;
  refused = result(1);
  for (const MatchId id : {1, 2, 3}) finish(id, false);
  world.advance(1);
  EXPECT_THAT(taken, ElementsAre(result(2), result(3)));
  EXPECT_EQ(sender.waiting(), 1U);
}

TEST_F(Sending, ResultsPastTheLimitWaitOnTheDisk) {
  constexpr MatchId count = ResultSender::results_in_memory_max + 5;
  for (MatchId id = 1; id <= count; ++id) finish(id, id > count - 10);
  is_down = false;
  world.advance(1);
  EXPECT_EQ(keys.size(), count);
  EXPECT_EQ(taken.back(), result(count));
}

}  // namespace
}  // namespace broadside::test
