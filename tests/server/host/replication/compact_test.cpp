// The compact encoding against the plain one, through the real outbox. With
// BROADSIDE_WRITE_TRANSCRIPTS set to a folder, the conformance transcripts are written there.

#include <cstdlib>
#include <fstream>
#include <set>

#include "broadside/arc.hpp"
#include "clients/cpp/compact_decoder.hpp"
#include "server/content/library.hpp"
#include "server/net/outbox.hpp"
#include "tests/proto/precision.hpp"
#include "tests/server/host/host_fixture.hpp"
#include "tests/support/equipment.hpp"

namespace broadside::test {
namespace {

// A client of the compact encoding, which reads its outbox only when told to.
class CompactPeer {
 public:
  void connect(Host& host) {
    if (receiver_) receiver_->disconnect();
    outbox_ = std::make_shared<Outbox>(1 << 24);
    receiver_ = host.connect(outbox_, {"a test", true});
    v1::ClientMessage hello = parse<v1::ClientMessage>(
        "hello { protocol_version: 1 player_name: 'Ada' encoding: ENCODING_COMPACT }");
    hello.mutable_hello()->set_resume_key(resume_key_);
    receiver_->receive(hello.SerializeAsString());
  }

  void say(const std::string& text) const { receiver_->receive(client_bytes(text)); }

  void resume(Host& host) {
    connect(host);
    say(fmt::format("join {{ role: {} match_id: {} resume {{ epoch: {} next_event_number: {} }} }}",
                    v1::Role_Name(joined.role()), joined.match_id(), joined.epoch(), next_number));
  }

  void read() {
    Outbox::Batch batch;
    for (outbox_->take(batch); !batch.bytes().empty(); outbox_->take(batch)) {
      received += batch.bytes();
      for (v1::ServerMessage& message : server_messages(std::string(batch.bytes()))) take(message);
    }
  }

  void write_transcript(const std::string& name) const {
    const char* const folder = std::getenv("BROADSIDE_WRITE_TRANSCRIPTS");
    if (folder == nullptr) return;
    std::ofstream(fmt::format("{}/{}.compact.bin", folder, name), std::ios::binary) << received;
    std::ofstream plain(fmt::format("{}/{}.plain.bin", folder, name), std::ios::binary);
    for (const v1::ServerMessage& message : messages) plain << to_frame(message);
  }

  std::string received;
  std::vector<v1::ServerMessage> messages;  // As a user of a client library gets them.
  v1::Joined joined;
  std::uint64_t next_number = 0;
  int keyframes = 0;
  int gone_ships = 0;
  int name_tables = 0;

 private:
  void take(const v1::ServerMessage& message) {
    if (message.has_compact_names()) {
      name_tables += message.compact_names().kept() == 0 ? 1 : 0;
      return decoder_.add(message.compact_names());
    }
    v1::ServerMessage& plain = messages.emplace_back(message);
    if (message.has_welcome()) {
      decoder_ = {message.welcome().compact_layout(), 1 << 26};
      resume_key_ = message.welcome().resume_key();
    } else if (message.has_joined()) {
      joined = message.joined();
    } else if (message.has_compact_events()) {
      const v1::CompactEvents& events = message.compact_events();
      decoder_.decode(events, plain);
      next_number = events.number() + (events.is_recap() ? 0 : events.count());
    } else if (message.has_compact_snapshot()) {
      keyframes += message.compact_snapshot().is_keyframe() ? 1 : 0;
      gone_ships += message.compact_snapshot().gone_ids_size();
      decoder_.decode(message.compact_snapshot(), *plain.mutable_snapshot());
    }
  }

  std::shared_ptr<Outbox> outbox_;
  std::shared_ptr<Receiver> receiver_;
  CompactDecoder decoder_{{}, 0};
  std::string resume_key_;
};

// What a plain client of the same audience got, by event number and by tick.
struct PlainStream {
  explicit PlainStream(const Peer& peer) {
    for (const v1::ServerMessage& message : peer.link->messages) {
      if (message.has_snapshot()) snapshots[message.snapshot().tick()] = &message.snapshot();
      std::uint64_t number = message.event_batch().first_number();
      for (const v1::Event& event : message.event_batch().events()) events[number++] = &event;
    }
  }

  std::map<std::uint64_t, const v1::Event*> events;
  std::map<std::uint32_t, const v1::Snapshot*> snapshots;
};

void expect_same_arc(const v1::ShellFired& plain, const v1::ShellFired& rebuilt) {
  const double flight_s = plain.knots().rbegin()->after_s();
  for (int step = 0; step <= 20; ++step) {
    const double after_s = flight_s * step / 20;
    ASSERT_LT(length(arc_position_m(plain, after_s) - arc_position_m(rebuilt, after_s)), 0.6);
  }
}

// Returns the kinds of event that it compared.
std::set<int> expect_agreement(const Peer& plain_peer, const CompactPeer& compact) {
  const PlainStream plain(plain_peer);
  std::set<int> kinds;
  std::uint64_t next_number = 0;
  for (const v1::ServerMessage& message : compact.messages) {
    if (testing::Test::HasFailure()) break;
    if (message.has_recap()) next_number = message.recap().next_event_number();
    if (message.has_snapshot()) {
      const v1::Snapshot& snapshot = message.snapshot();
      EXPECT_EQ(beyond_precision(*plain.snapshots.at(snapshot.tick()), snapshot), "");
    }
    if (!message.has_event_batch()) continue;
    EXPECT_EQ(message.event_batch().first_number(), next_number);
    for (const v1::Event& event : message.event_batch().events()) {
      const v1::Event& exact = *plain.events.at(next_number++);
      EXPECT_EQ(event.kind_case(), exact.kind_case());
      EXPECT_EQ(beyond_precision(exact, event), "");
      if (event.has_shell_fired()) expect_same_arc(exact.shell_fired(), event.shell_fired());
      kinds.insert(event.kind_case());
    }
  }
  EXPECT_EQ(next_number, plain.events.rbegin()->first + 1);
  return kinds;
}

class Compact : public HostTest {
 protected:
  void run(double seconds) {
    for (long flush = std::lround(seconds * 10); flush > 0; --flush) {
      world.advance(0.1);
      compact.read();
    }
  }

  void join_compact(const std::string& request) {
    compact.connect(host());
    compact.say("join { " + request + " }");
  }

  // Four barges with all equipment, of which bots command the two of the second team.
  void begin_small_match(double distance_m, bool has_fog) {
    Catalog equipped = *test_catalog(distance_m);
    equip(equipped);
    equipped.ship_classes[0].detection_m = 5000;
    catalog = std::make_shared<const Catalog>(std::move(equipped));
    settings.match.battle.fog_of_war = has_fog;
    settings.match.seats = 4;
    settings.match.bots = true;
    settings.match.mode = "domination";
    plain = join("role: ROLE_PLAYER team: 1");
    plain.order(1, "steer { throttle: 1 rudder: 0.4 }");
    plain.order(2, "use_consumable { name: 'engine_boost' }");
    world.advance(1);
    join_compact("role: ROLE_PLAYER match_id: 1 team: 1");
  }

  Peer plain;
  CompactPeer compact;
};

TEST_F(Compact, AWholeMatchOfTheFleetAgreesWithThePlainStreamThroughStallsAndResumes) {
  Library library({});
  settings.match = {.ships = {}, .bots = true, .mode = "domination"};
  for (const char* const name : {"iowa", "baltimore", "fletcher", "yamato", "bismarck"}) {
    settings.match.ships.push_back(library.add_ship(name));
  }
  settings.match.battle.map = library.add_map("straits");
  settings.match.battle.rules = *rules_named("detailed");
  catalog = std::make_shared<const Catalog>(library.catalog());
  plain = join("role: ROLE_PLAYER team: 1");
  join_compact("role: ROLE_PLAYER match_id: 1 team: 1");
  for (int round = 0; host().status().matches > 0; ++round) {
    run(20);
    world.advance(round % 2 == 0 ? 5 : 0.2);
    if (round % 3 == 2) compact.resume(host());
  }
  run(1);
  EXPECT_GE(expect_agreement(plain, compact).size(), 17);
  EXPECT_GT(compact.keyframes, 10);
  EXPECT_GT(compact.gone_ships, 10);

  std::size_t plain_bytes = 0;
  for (const v1::ServerMessage& message : plain.link->messages)
    plain_bytes += message.ByteSizeLong();
  EXPECT_LT(compact.received.size(), plain_bytes / 5);
  EXPECT_LT(compact.received.size(), 4000 * plain.snapshot().time_s());
}

TEST_F(Compact, ALateClientStartsFromAKeyframeAndARecap) {
  begin_small_match(2000, false);
  run(12);
  EXPECT_THAT(expect_agreement(plain, compact),
              testing::IsSupersetOf({v1::Event::kPlateHit, v1::Event::kDamageDealt}));
  EXPECT_EQ(compact.keyframes, 1);
  compact.write_transcript("keyframe");
}

TEST_F(Compact, ASnapshotThatReplacesAnotherIsAKeyframe) {
  begin_small_match(2000, false);
  run(2);
  world.advance(3);
  run(2);
  expect_agreement(plain, compact);
  EXPECT_EQ(compact.keyframes, 2);
  EXPECT_LT(std::ranges::count_if(compact.messages, &v1::ServerMessage::has_snapshot), 45);
  compact.write_transcript("replaced");
}

TEST_F(Compact, ShipsComeAndGoWithTheFog) {
  begin_small_match(9000, true);
  const Peer director = join("role: ROLE_DIRECTOR match_id: 1");
  const v1::Recap recap = director.last(Kind::kRecap).recap();
  for (const char* const visibility : {"REVEALED", "HIDDEN", "REVEALED"}) {
    for (const v1::Event& event : recap.events()) {
      if (event.ship_joined().team() != 2) continue;
      direct(director, {fmt::format("tune_ship {{ ship_id: {} visibility: VISIBILITY_{} }}",
                                    event.ship_joined().ship_id(), visibility)});
      compact.read();
    }
    run(2);
  }
  EXPECT_THAT(expect_agreement(plain, compact),
              testing::IsSupersetOf({v1::Event::kShipSpotted, v1::Event::kShipLost}));
  EXPECT_GE(compact.gone_ships, 2);
  compact.write_transcript("fog");
}

TEST_F(Compact, AResumeBringsTheNamesTheMissedEventsAndAKeyframe) {
  begin_small_match(2000, false);
  run(2);
  world.advance(5);
  compact.resume(host());
  run(2);
  EXPECT_EQ(compact.joined.resumption(), v1::RESUMPTION_CONTINUED);
  expect_agreement(plain, compact);
  EXPECT_EQ(compact.name_tables, 2);
  compact.write_transcript("resume");
}

TEST_F(Compact, EndlessNamesRestartTheTableAndExtremeValuesSurvive) {
  plain = greet();
  plain.create("kind: MATCH_KIND_DIRECTED");
  plain.say("join { role: ROLE_DIRECTOR match_id: 1 }");
  world.advance(0.2);
  join_compact("role: ROLE_SPECTATOR match_id: 1");
  direct(plain, {"spawn_ship { ship_class: 'barge' pose { position_m { x: -900000 } "
                 "velocity_mps { x: 150 } yaw_deg: 170 yaw_rate_dps: 30 } }"});
  for (int i = 0; i < 200; ++i) {
    direct(plain, {fmt::format("set_value {{ key: 'k' value: '{:x<1000}' }}", i),
                   fmt::format("add_effect {{ ship_id: 1 name: 'e{}' duration_s: 0.5 modifiers {{ "
                               "speed_scale: {} }} }}",
                               i, i % 2),
                   "damage_ship { ship_id: 1 amount: 0.001 }"});
    if (i % 7 != 0) compact.read();
  }
  run(1);
  expect_agreement(plain, compact);
  EXPECT_EQ(compact.name_tables, 4);
  for (const v1::ServerMessage& message : compact.messages) {
    for (const v1::ShipState& ship : message.snapshot().ships())
      EXPECT_LE(std::abs(ship.yaw_deg()), 180);
  }
}

TEST_F(Compact, ADirectorGetsThePlainEncoding) {
  join();
  join_compact("role: ROLE_DIRECTOR match_id: 1");
  run(1);
  EXPECT_TRUE(compact.messages.back().has_snapshot());
  EXPECT_EQ(compact.keyframes, 0);
}

}  // namespace
}  // namespace broadside::test
