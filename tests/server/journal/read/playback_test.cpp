#include "server/journal/read/playback.hpp"

#include <fmt/format.h>

#include "tests/proto/text_messages.hpp"
#include "tests/server/journal/fixture.hpp"

namespace broadside::test {
namespace {

class PlaybackTest : public Recording {
 protected:
  v1::Answer ask(const std::string& question, const Rights& rights = {}) {
    return journal().playback().answer(parse<v1::Query>(question), rights, viewer);
  }

  v1::Answer page(std::uint32_t number, const Rights& rights = {}) {
    return ask(fmt::format("playback {{ match_id: 1 page: {} }}", number), rights);
  }

  v1::PlaybackAnswer whole() {
    v1::PlaybackAnswer all;
    for (pages = 0; pages == 0 || all.more(); ++pages) {
      const v1::PlaybackAnswer next = page(pages).playback();
      EXPECT_LT(next.ByteSizeLong(), 65'536U);
      all.MergeFrom(next);
      all.set_more(next.more());
    }
    return all;
  }

  std::uint32_t pages = 0;
  Identity viewer{};
};

TEST_F(PlaybackTest, GivesEveryEventOnceAndSnapshotsUpToTheEnd) {
  const ScriptedMatch scripted_match = play_out(20'000);
  const v1::PlaybackAnswer all = whole();
  EXPECT_GT(pages, 1U);
  std::vector<std::string> events;
  for (const v1::Event& event : all.events()) events.push_back(event.SerializeAsString());
  EXPECT_EQ(events, scripted_match.emitted);
  EXPECT_EQ(all.snapshots().rbegin()->time_s(), all.info().elapsed_s());
  EXPECT_EQ(all.content().ship_classes(0).name(), "barge");
  EXPECT_EQ(all.settings().rules(), "arcade");
  EXPECT_EQ(all.info().name(), "<duel>");
  EXPECT_EQ(page(1).refusal(), v1::REFUSAL_PLAYBACK_EXPIRED);

  disk.put(path, bytes().substr(0, bytes().size() / 2));
  EXPECT_LT(whole().snapshots_size(), all.snapshots_size());
}

TEST_F(PlaybackTest, ShowsOnlyFinishedMatchesToThoseWhoCouldHaveWatched) {
  ScriptedMatch running = play(30);
  EXPECT_EQ(page(0, {.direct = true}).refusal(), v1::REFUSAL_NO_SUCH_RECORDING);
  EXPECT_EQ(ask("recordings {}").recordings().recordings_size(), 0);
  running.end();
  plan.allows_spectators = false;
  play_out(3, 2);

  const auto listed = [&](const Rights& rights) {
    return ask("recordings {}", rights).recordings().recordings_size();
  };
  EXPECT_EQ(listed({}), 1);
  EXPECT_EQ(listed({.direct = true}), 2);
  EXPECT_TRUE(page(0, {.match_key = plan.key}).has_playback());
  for (const Rights& rights : {Rights{.spectate = false}, {.match_id = 3}, {.match_key = "x"}}) {
    EXPECT_EQ(listed(rights), 0);
    EXPECT_FALSE(page(0, rights).has_playback());
    EXPECT_FALSE(ask("armor { ship_class: 'barge' recorded_match_id: 1 }", rights).has_armor());
  }
}

TEST_F(PlaybackTest, ListsNewestFirstInPagesAndPassesOverWhatIsDamaged) {
  for (MatchId id = 1; id <= 60; ++id) play_out(1, id);
  disk.put("replays/9.bsr", "rubbish");
  disk.put("results/8.json", "{}");
  disk.remove("replays/7.bsr");
  std::vector<MatchId> ids;
  MatchId before = 0;
  do {
    const auto list = ask(fmt::format("recordings {{ before_match_id: {} }}", before)).recordings();
    for (const v1::RecordingInfo& info : list.recordings()) ids.push_back(info.match_id());
    before = list.before_match_id();
  } while (before != 0);
  EXPECT_EQ(ids.size(), 57U);
  EXPECT_TRUE(std::ranges::is_sorted(ids, std::greater()));
  EXPECT_EQ(ask("playback { match_id: 9 }").refusal(), v1::REFUSAL_NO_SUCH_RECORDING);
}

TEST_F(PlaybackTest, KeepsSoManyPlacesAndGivesUpOnlyAnIdleOne) {
  play_out(20'000);
  for (; viewer[0] < Playback::cursors_max; ++viewer[0]) ASSERT_TRUE(page(0).playback().more());
  EXPECT_EQ(page(0).refusal(), v1::REFUSAL_TOO_MANY_QUERIES);
  EXPECT_EQ(page(1, {.match_id = 2}).refusal(), v1::REFUSAL_PLAYBACK_EXPIRED);
  fake_environment.time_s += Playback::cursor_kept_s + 1;
  EXPECT_TRUE(page(0).has_playback());
  EXPECT_TRUE(page(1).has_playback());
}

TEST_F(PlaybackTest, AViewerWhoKeepsReopeningTakesNobodysPlace) {
  play_out(20'000);
  ASSERT_TRUE(page(0).playback().more());
  viewer = {1};
  for (std::size_t i = 0; i < 3 * Playback::cursors_max; ++i) ASSERT_TRUE(page(0).has_playback());
  viewer = {2};
  EXPECT_TRUE(page(0).has_playback());
  viewer = {};
  EXPECT_TRUE(page(1).has_playback());
}

TEST_F(PlaybackTest, HasTheMeshesThatTheMatchWasPlayedWith) {
  play_out(3);
  Catalog refitted = *catalog;
  refitted.ship_classes[0].plates[0].thickness_mm = 400;
  catalog = std::make_shared<const Catalog>(std::move(refitted));
  restart();
  EXPECT_EQ(
      ask("armor { ship_class: 'barge' recorded_match_id: 1 }").armor().plates(0).thickness_mm(),
      25);
}

}  // namespace
}  // namespace broadside::test
