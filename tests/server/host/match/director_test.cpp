#include "server/wire/event_frames.hpp"
#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

constexpr const char* spawn_barge = "spawn_ship { ship_class: 'barge' team: 2 name: 'Target' }";
constexpr const char* shot_at_origin =
    "fire_shell { shell_type: 'heavy_ap' from_m { x: -300 y: 6 } velocity_mps { x: 700 } }";

class DirectorTest : public HostTest {
 protected:
  Peer begin(const std::string& request) {
    Peer director = greet();
    const std::uint32_t match_id = director.create(request).match_id();
    director.say(fmt::format("join {{ role: ROLE_DIRECTOR match_id: {} }}", match_id));
    world.advance(0.2);
    return director;
  }
};

std::vector<std::pair<v1::Refusal, std::uint32_t>> outcomes(const v1::OrderResult& result) {
  std::vector<std::pair<v1::Refusal, std::uint32_t>> found;
  for (const v1::DirectiveResult& one : result.results())
    found.emplace_back(one.refusal(), one.id());
  return found;
}

std::vector<std::string> notes_of(const Peer& peer) {
  std::vector<std::string> found;
  for (const v1::ServerMessage& message : peer.all(Kind::kNote)) {
    const v1::Note& note = message.note();
    found.push_back(fmt::format("{} {} {}", note.payload(), note.seat_id(), note.team()));
  }
  return found;
}

TEST(Rights, DirectingFollowsTheConfigAndTheAddress) {
  for (const bool is_loopback : {false, true}) {
    EXPECT_FALSE(includes(Allowed::nobody, is_loopback));
    EXPECT_EQ(includes(Allowed::loopback, is_loopback), is_loopback);
    EXPECT_TRUE(includes(Allowed::anyone, is_loopback));
  }
}

TEST_F(DirectorTest, NobodyElseCanUseADirectorsCommandOrItsFrames) {
  const Peer player = join();
  const Peer spectator = join("role: ROLE_SPECTATOR");
  const Peer stranger = greet(false);
  stranger.say("join { role: ROLE_DIRECTOR }");
  EXPECT_EQ(stranger.join_refusal(), v1::REFUSAL_NOT_ALLOWED);
  const std::vector<std::string> mischief{spawn_barge, shot_at_origin, "end_match {}"};
  EXPECT_EQ(direct(player, mischief).refusal(), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(direct(spectator, mischief).refusal(), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(direct(stranger, mischief).refusal(), v1::REFUSAL_NO_SUCH_MATCH);
  for (const Peer& peer : {player, spectator, stranger}) {
    EXPECT_EQ(peer.receiver->message_bytes_max(), 4096U);
  }
  EXPECT_THAT(player.all(Kind::kEventBatch), testing::IsEmpty());

  const Peer director = join("role: ROLE_DIRECTOR");
  EXPECT_EQ(director.receiver->message_bytes_max(), 256U * 1024);
  director.order(1, "steer {}");
  EXPECT_THAT(director.results(), ElementsAre(v1::REFUSAL_NOT_ALLOWED));
}

TEST_F(DirectorTest, EachDirectiveOfABatchHasItsOwnResult) {
  settings.match.battle.ships_max = 2;
  const Peer director = begin("kind: MATCH_KIND_DIRECTED");
  EXPECT_EQ(director.joined().settings().duration_s(), 0);
  EXPECT_EQ(join("role: ROLE_PLAYER match_id: 1").join_refusal(), v1::REFUSAL_MATCH_FULL);
  const v1::OrderResult result =
      direct(director, {"spawn_ship { ship_class: 'yacht' }", spawn_barge, shot_at_origin,
                        "damage_ship { ship_id: 1 amount: -1 }", "remove_ship { ship_id: 7 }",
                        spawn_barge, spawn_barge, "remove_ship { ship_id: 2 }"});
  using std::pair;
  EXPECT_THAT(outcomes(result),
              ElementsAre(pair(v1::REFUSAL_UNKNOWN_SHIP_CLASS, 0), pair(carried_out, 1),
                          pair(carried_out, 1), pair(v1::REFUSAL_OUT_OF_BOUNDS, 0),
                          pair(v1::REFUSAL_NO_SHIP, 0), pair(carried_out, 2),
                          pair(v1::REFUSAL_TOO_MANY_SHIPS, 0), pair(carried_out, 0)));
  world.advance(1);
  EXPECT_EQ(director.events(v1::Event::kShipJoined).at(0).ship_joined().player_name(), "Target");
  EXPECT_EQ(director.events(v1::Event::kDamageDealt).at(0).damage_dealt().amount(), 10000);
  EXPECT_EQ(director.snapshot().ships_size(), 1);

  direct(director, {"damage_ship { ship_id: 1 amount: 1e6 }"});
  EXPECT_EQ(host().status().matches, 1U) << "a sinking does not end a director's own match";
}

TEST_F(DirectorTest, ASteppedMatchRunsJustTheTicksOfEachOrder) {
  const Peer director = begin("kind: MATCH_KIND_STEPPED tick_hz: 50");
  world.advance(100);
  director.order(1, "direct {}");
  director.order(2, "direct { step_ticks: 1000 }");
  director.order(2, "direct { step_ticks: 1000 }");
  director.order(3, "direct { step_ticks: 100001 }");
  director.order(4, "direct { step_ticks: 9 }");
  world.advance(0);
  std::vector<std::uint32_t> ticks;
  for (const auto& message : director.all(Kind::kSnapshot))
    ticks.push_back(message.snapshot().tick());
  EXPECT_THAT(ticks, ElementsAre(0, 1, 1001, 1001, 1010));
  EXPECT_THAT(director.results(), ElementsAre(v1::REFUSAL_OUT_OF_BOUNDS, carried_out, carried_out,
                                              v1::REFUSAL_STALE_ID, carried_out));
  director.say("ping {}");
  EXPECT_EQ(director.link->messages.back().pong().time_s(), 1010 / 50.0);

  director.order(5, "direct { step_ticks: 9 directives { end_match { winning_team: 2 } } }");
  director.order(6, "direct {}");
  world.advance(2);
  EXPECT_EQ(director.ending().reason(), v1::MATCH_END_REASON_DIRECTOR);
  EXPECT_EQ(director.snapshot().tick(), 1011U);
  EXPECT_EQ(director.results().back(), v1::REFUSAL_NO_SUCH_MATCH);
  director.receiver->disconnect();
  EXPECT_TRUE(has_no_tasks_after_timeouts());
}

TEST_F(DirectorTest, TheSameSeedAndOrdersGiveTheSameMatch) {
  const auto ending_with = [&](int seed) {
    const Peer director = begin(fmt::format("kind: MATCH_KIND_STEPPED seed: {}", seed));
    direct(director, {spawn_barge, shot_at_origin}, 30);
    return director.events(v1::Event::kShellEnded).at(0).DebugString();
  };
  const std::string first = ending_with(7);
  EXPECT_EQ(ending_with(7), first);
  EXPECT_NE(ending_with(8), first) << "the fragments should fly otherwise";
}

TEST_F(DirectorTest, ADirectorAddsItsOwnGameToAPlayersMatch) {
  settings.match.battle.fog_of_war = true;
  const Peer first = join();
  const Peer second = join();
  const Peer director = join("role: ROLE_DIRECTOR");
  direct(director, {"damage_ship { ship_id: 1 amount: 500 attacker_id: 2 }",
                    "heal_ship { ship_id: 1 amount: 200 }",
                    "tune_ship { ship_id: 2 visibility: VISIBILITY_HIDDEN }"});
  ASSERT_EQ(first.snapshot().ships_size(), 1);
  EXPECT_EQ(first.snapshot().ships(0).hit_points(), 39700);
  EXPECT_EQ(second.snapshot().ships_size(), 2);

  direct(director, {"end_match { winning_team: 1 }"});
  EXPECT_EQ(second.ending().reason(), v1::MATCH_END_REASON_DIRECTOR);
  EXPECT_EQ(second.ending().winning_team(), 1U);
  EXPECT_EQ(first.snapshot().ships_size(), 1) << "the last snapshot keeps to the fog";
}

TEST_F(DirectorTest, ARemovedShipIsInARecapOnlyIfItsShellsCouldNameIt) {
  const Peer director = begin("kind: MATCH_KIND_STEPPED");
  direct(director,
         {spawn_barge, spawn_barge,
          "fire_shell { shell_type: 'heavy_ap' ship_id: 2 from_m { y: 99 } velocity_mps {} }",
          "remove_ship { ship_id: 1 }", "remove_ship { ship_id: 2 }"});
  const Peer late = join("role: ROLE_SPECTATOR");
  const v1::Recap recap = late.last(Kind::kRecap).recap();
  ASSERT_EQ(recap.events_size(), 3);
  EXPECT_EQ(recap.events(0).ship_joined().ship_id(), 2U);
  EXPECT_EQ(recap.events(1).shell_fired().ship_id(), 2U);
  EXPECT_EQ(recap.events(2).ship_removed().ship_id(), 2U);
  EXPECT_EQ(late.snapshot().ships_size(), 0);
}

TEST_F(DirectorTest, NotesPassOnlyBetweenPlayersAndDirectors) {
  const Peer first = join();
  const Peer second = join();
  const Peer third = join();
  const Peer spectator = join("role: ROLE_SPECTATOR");
  const auto refusal_of = [&](const Peer& peer, const std::string& note) {
    const std::size_t before = peer.all(Kind::kNoteRefused).size();
    peer.say("note { " + note + " }");
    world.advance(0.1);
    const auto refusals = peer.all(Kind::kNoteRefused);
    return refusals.size() > before ? refusals.back().note_refused().refusal() : carried_out;
  };
  EXPECT_EQ(refusal_of(first, "seat_id: 2"), v1::REFUSAL_NO_RECIPIENT);
  const Peer director = join("role: ROLE_DIRECTOR");
  EXPECT_EQ(refusal_of(third, "payload: 'smoke' seat_id: 2 team: 2"), carried_out);
  EXPECT_EQ(refusal_of(director, "payload: 'seat' seat_id: 3"), carried_out);
  EXPECT_EQ(refusal_of(director, "payload: 'team' team: 1"), carried_out);
  EXPECT_EQ(refusal_of(director, "payload: 'all'"), carried_out);
  EXPECT_EQ(refusal_of(director, "seat_id: 4"), v1::REFUSAL_NO_RECIPIENT);
  EXPECT_EQ(refusal_of(spectator, ""), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(refusal_of(greet(), ""), v1::REFUSAL_NO_SUCH_MATCH);
  EXPECT_EQ(refusal_of(first, "payload: '" + std::string(1025, 'x') + "'"),
            v1::REFUSAL_OUT_OF_BOUNDS);
  EXPECT_THAT(notes_of(director), ElementsAre("smoke 3 1"));
  EXPECT_THAT(notes_of(first), ElementsAre("team 0 1", "all 0 0"));
  EXPECT_THAT(notes_of(second), ElementsAre("all 0 0"));
  EXPECT_THAT(notes_of(third), ElementsAre("seat 3 0", "team 0 1", "all 0 0"));
  EXPECT_THAT(notes_of(spectator), testing::IsEmpty());

  for (int note = 0; note < 100; ++note) second.say("note {}");
  world.advance(0.1);
  EXPECT_EQ(notes_of(director).size(), 1U + 16);
}

TEST_F(DirectorTest, ALongStepOrAGreatSalvoTakesTurnsWithOtherMatches) {
  const Peer player = join();
  const Peer director = begin("kind: MATCH_KIND_STEPPED time_scale: 0.1");
  std::string salvo;
  for (int shell = 0; shell < 20'000; ++shell)
    salvo += fmt::format("directives {{ {} }}", shot_at_origin);

  int order_id = 0;
  for (const std::string& batch : {salvo, std::string("step_ticks: 40")}) {
    const std::uint32_t tick = player.snapshot().tick();
    director.order(++order_id, "direct { " + batch + " }");
    while (std::ssize(director.results()) < order_id) {
      world.run_one();
      world.stall(0.01);  // Simulates the time that each turn takes.
    }
    EXPECT_GE(player.snapshot().tick() - tick, 9U);
  }
  EXPECT_THAT(world.log(), testing::Not(HasSubstr("overloaded")));
  world.advance(0);

  const Peer late = join("role: ROLE_SPECTATOR match_id: 2");
  EXPECT_GT(late.link->bursts, 0);
  EXPECT_TRUE(late.link->messages.back().has_snapshot());
  std::vector<std::string> recapped;
  for (const v1::ServerMessage& message : late.all(Kind::kRecap)) {
    EXPECT_LT(message.ByteSizeLong(), event_bytes_per_frame + 32);
    for (const v1::Event& event : message.recap().events())
      recapped.push_back(event.SerializeAsString());
  }
  std::vector<std::string> fired;
  for (const v1::Event& event : director.events(v1::Event::kShellFired))
    fired.push_back(event.SerializeAsString());
  EXPECT_EQ(fired.size(), 20'000U);
  EXPECT_TRUE(recapped == fired);
  EXPECT_GT(late.all(Kind::kRecap).size(), 1U);
}

TEST_F(HostTest, ATeamWhoseLastShipADirectorRemovesHasLost) {
  const Peer first = join();
  join();
  direct(join("role: ROLE_DIRECTOR"), {"remove_ship { ship_id: 1 }"});
  EXPECT_EQ(first.ending().winning_team(), 2U);
}

}  // namespace
}  // namespace broadside::test
