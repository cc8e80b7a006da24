// Tests of resuming, reloading, draining and the host's status.

#include "tests/server/host/host_fixture.hpp"

namespace broadside::test {
namespace {

class Resume : public HostTest {
 protected:
  // A new connection of the same client.
  Peer return_of(const Peer& old) {
    Peer peer = connect();
    v1::ClientMessage hello;
    hello.mutable_hello()->set_protocol_version(1);
    hello.mutable_hello()->set_resume_key(old.last(Kind::kWelcome).welcome().resume_key());
    peer.receiver->receive(hello.SerializeAsString());
    return peer;
  }

  static std::uint64_t next_number(const Peer& peer) {
    const v1::EventBatch batch = peer.last(Kind::kEventBatch).event_batch();
    return std::max(peer.last(Kind::kRecap).recap().next_event_number(),
                    batch.first_number() + batch.events_size());
  }

  Peer resume(const Peer& old, std::uint64_t ahead = 0) {
    Peer peer = return_of(old);
    const v1::Joined joined = old.joined();
    peer.say(fmt::format(
        "join {{ role: {} match_id: {} resume {{ epoch: {} next_event_number: {} }} }}",
        v1::Role_Name(joined.role()), joined.match_id(), joined.epoch(), next_number(old) + ahead));
    world.advance(0.2);
    return peer;
  }

  static std::vector<std::string> numbered_events(std::initializer_list<Peer> connections) {
    std::vector<std::string> events;
    for (const Peer& peer : connections) {
      for (const v1::ServerMessage& message : peer.all(Kind::kEventBatch)) {
        for (const v1::Event& event : message.event_batch().events()) {
          events.push_back(event.SerializeAsString());
        }
      }
    }
    return events;
  }
};

TEST_F(Resume, AClientGetsItsShipAndWhatItMissedAndNoOrderAppliesTwice) {
  const Peer gunner = join();
  const Peer old = ask("role: ROLE_PLAYER");
  const Peer mate = join("role: ROLE_PLAYER team: 2");
  old.order(7, "steer { throttle: 0.5 }");
  old.receiver->disconnect();
  fire_at(gunner, 1, 1);
  world.advance(5);

  const Peer back = resume(old);
  EXPECT_EQ(back.joined().resumption(), v1::RESUMPTION_CONTINUED);
  EXPECT_EQ(back.joined().ship_id(), old.joined().ship_id());
  EXPECT_EQ(back.joined().last_order_id(), 7U);
  EXPECT_TRUE(back.all(Kind::kRecap).empty());
  EXPECT_GT(numbered_events({back}).size(), 4U);
  EXPECT_EQ(numbered_events({old, back}), numbered_events({mate}));
  back.order(7, "steer { throttle: 1 }");
  world.advance(0.2);
  EXPECT_THAT(back.results(), ElementsAre(v1::REFUSAL_STALE_ID));
  EXPECT_EQ(back.snapshot().ships(1).throttle(), 0.5);
  EXPECT_EQ(world.counts[Counter::resumes], 1U);
}

TEST_F(Resume, OneThatWasGoneTooLongOrIsAheadOfTheMatchIsToldToStartAfresh) {
  const Peer gunner = join();
  const Peer old = join();
  old.receiver->disconnect();
  fire_at(gunner, 1, 1);
  world.advance(settings.limits.resume_s + 1);
  const Peer late = resume(old);
  for (const Peer& back : {late, resume(late, 1)}) {
    EXPECT_EQ(back.joined().resumption(), v1::RESUMPTION_FRESH);
    EXPECT_EQ(back.last(Kind::kRecap).recap().events_size(), 3);  // Two ships, and the start.
  }
}

TEST_F(Resume, WhatATeamMissedHoldsNothingThatItMayNotKnow) {
  settings.match.battle.fog_of_war = true;
  settings.match.battle.map = 1;
  const Peer old = join();
  join();
  const Peer director = join("role: ROLE_DIRECTOR");
  old.receiver->disconnect();
  direct(director,
         {"damage_ship { ship_id: 2 amount: 5 }", "damage_ship { ship_id: 1 amount: 7 }"});
  const v1::EventBatch missed = resume(old).last(Kind::kEventBatch).event_batch();
  ASSERT_EQ(missed.events_size(), 1);
  EXPECT_EQ(missed.events(0).damage_dealt().amount(), 7);
}

TEST_F(Resume, ANewConnectionTakesThePlaceOfOneThatHasOnlyGoneSilent) {
  const Peer old = join();
  const Peer back = resume(old);
  EXPECT_EQ(old.close_reason(), v1::CLOSE_REASON_REPLACED);
  old.receiver->disconnect();
  world.advance(60);
  back.order(1, "steer {}");
  world.advance(0.2);
  EXPECT_THAT(back.results(), ElementsAre(carried_out));
  EXPECT_THAT(world.closes, ElementsAre("replaced"));
}

TEST_F(Resume, AJoinThatWasNeverAnsweredFindsItsSeatAndAStrangerDoesNot) {
  const Peer old = ask("role: ROLE_PLAYER");
  old.receiver->disconnect();
  const Peer back = return_of(old);
  back.say("join { role: ROLE_PLAYER }");
  world.advance(0.2);
  EXPECT_EQ(back.snapshot().ships_size(), 1);
  EXPECT_EQ(join("role: ROLE_PLAYER match_id: 1 resume {}").join_refusal(), v1::REFUSAL_NO_SHIP);
}

TEST_F(Resume, TheEndOfAMatchIsKeptAWhileForThoseWhoMissedIt) {
  settings.match.duration_s = 5;
  const Peer old = join();
  old.receiver->disconnect();
  world.advance(20);
  const Peer back = resume(old);
  EXPECT_TRUE(back.last(Kind::kEventBatch).event_batch().events(0).has_match_ended());
  EXPECT_EQ(back.snapshot().time_s(), 5);
  EXPECT_EQ(join("role: ROLE_SPECTATOR match_id: 1").join_refusal(), v1::REFUSAL_NO_SUCH_MATCH);
  world.advance(16);
  EXPECT_EQ(resume(old).join_refusal(), v1::REFUSAL_NO_SUCH_MATCH);
}

TEST_F(Resume, ASeatCanBeResumedOnlySoOften) {
  settings.limits.resumes_per_minute = 2;
  const Peer old = join();
  resume(old);
  resume(old);
  EXPECT_EQ(resume(old).join_refusal(), v1::REFUSAL_TOO_MANY_RESUMES);
  world.advance(30);
  EXPECT_EQ(resume(old).joined().resumption(), v1::RESUMPTION_CONTINUED);
}

TEST_F(Resume, AReloadLeavesRunningMatchesTheirContentAndTellsClientsWhichHolds) {
  const Peer early = join();
  const Peer waiting = greet();
  Catalog changed = *catalog;
  changed.ship_classes[0].hit_points = 7;
  settings.limits.queries_per_s = 0;
  host().reload(settings, std::make_shared<const Catalog>(changed));

  const Peer late = join();
  EXPECT_EQ(late.last(Kind::kWelcome).welcome().content().ship_classes(0).hit_points(), 7);
  EXPECT_EQ(late.joined().content().ship_classes(0).hit_points(), 40'000);
  EXPECT_EQ(late.snapshot().ships(1).hit_points(), 40'000);
  EXPECT_FALSE(early.joined().has_content());

  waiting.say(
      fmt::format("join {{ role: ROLE_PLAYER match_id: {} }}", waiting.create("").match_id()));
  waiting.say("query { armor { ship_class: 'barge' } }");
  world.advance(0.2);
  EXPECT_EQ(waiting.joined().content().ship_classes(0).hit_points(), 7);
  EXPECT_EQ(waiting.snapshot().ships(0).hit_points(), 7);
  EXPECT_EQ(waiting.last(Kind::kAnswer).answer().refusal(), v1::REFUSAL_TOO_MANY_QUERIES);
}

TEST_F(Resume, ADrainBeginsNoMatchAndKeepsOnlyThoseThatHavePlayers) {
  const Peer player = join();
  const Peer watcher = greet();
  watcher.create("kind: MATCH_KIND_STEPPED");
  watcher.say("join { role: ROLE_SPECTATOR match_id: 2 }");
  world.advance(0.2);
  host().drain();
  world.advance(0.2);
  EXPECT_EQ(host().status().matches, 1U);
  EXPECT_EQ(watcher.close_reason(), v1::CLOSE_REASON_SERVER_STOPPING);
  EXPECT_EQ(resume(watcher).join_refusal(), v1::REFUSAL_DRAINING);
  EXPECT_EQ(join().join_refusal(), v1::REFUSAL_DRAINING);
  EXPECT_EQ(greet().create("").refusal(), v1::REFUSAL_DRAINING);

  const Peer back = resume(player);
  host().save_all();
  world.advance(0.1);
  EXPECT_EQ(back.close_reason(), v1::CLOSE_REASON_SERVER_STOPPING);
  EXPECT_EQ(host().status().matches, 0U);
}

TEST_F(Resume, ItIsHealthyOnlyWhileItsTickThreadsRun) {
  for (const bool has_match : {false, true}) {
    if (has_match) join();
    EXPECT_TRUE(host().status().is_ticking);
    world.stall(6);
    EXPECT_FALSE(host().status().is_ticking);
    world.advance(1);
    EXPECT_TRUE(host().status().is_ticking);
    world.advance(0.01);
  }
  EXPECT_EQ(world.counts[Counter::tick_overruns], 1U);
  EXPECT_NEAR(static_cast<double>(world.counts[Counter::ticks]), 35, 4);
}

}  // namespace
}  // namespace broadside::test
