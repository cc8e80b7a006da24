// Data that an older or a newer version wrote is made here by editing today's messages.

#include <cmath>

#include <storage.pb.h>

#include "proto/messages.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/schema/known_fields.hpp"
#include "tests/server/journal/tampered_recording.hpp"

namespace broadside::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

void for_each_message(Message& message, const std::function<void(Message&)>& visit) {
  visit(message);
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* const field : fields) {
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) for_each_message(*reflection.MutableMessage(&message, field), visit);
    for (int i = 0; field->is_repeated() && i < reflection.FieldSize(message, field); ++i) {
      for_each_message(*reflection.MutableRepeatedMessage(&message, field, i), visit);
    }
  }
}

void add_unknown_field(Message& message) {
  message.GetReflection()->MutableUnknownFields(&message)->AddLengthDelimited(1000, "new");
}

template <class Stored>
void edit(std::string& bytes, const auto& change) {
  Stored message;
  ASSERT_TRUE(message.ParseFromString(bytes));
  change(message);
  bytes = message.SerializeAsString();
}

KnownFields fields_without(const FieldDescriptor& field) {
  KnownFields known = current_fields();
  std::erase(known.at(std::string(field.containing_type()->full_name())),
             static_cast<std::uint32_t>(field.number()));
  return known;
}

class OtherVersion : public TamperedRecording {
 protected:
  template <class Stored>
  void forge_records(RecordKind edited, const auto& change) {
    forge([&](RecordKind kind, std::string& body) {
      if (kind == edited) edit<Stored>(body, change);
    });
  }

  // Applies to every message at every depth, those of events and checkpoints included.
  void forge_messages(const std::function<void(Message&)>& change) {
    const auto change_all = [&](Message& message) { for_each_message(message, change); };
    forge_records<stored::RecordingHeader>(RecordKind::header, change_all);
    forge_records<stored::Ticks>(RecordKind::ticks, change_all);
    for (const RecordKind kind : {RecordKind::flush, RecordKind::checkpoint}) {
      forge_records<stored::RecordedFlush>(kind, [&](stored::RecordedFlush& flush) {
        change_all(flush);
        for (auto& event : *flush.mutable_events())
          edit<v1::Event>(*event.mutable_bytes(), change_all);
        if (kind == RecordKind::flush) return;
        edit<stored::BattleState>(*flush.mutable_checkpoint(), change_all);
      });
    }
  }
};

TEST_F(OtherVersion, UnknownFieldsAreSkippedAtEveryDepth) {
  const ScriptedMatch played = play(330);
  const std::size_t size = bytes().size();
  forge_messages(add_unknown_field);
  EXPECT_GT(bytes().size(), size + 5000);
  EXPECT_EQ(verify().difference, std::nullopt);
  EXPECT_EQ(verify().events, played.emitted.size());
  const std::vector<RecoveredMatch> recovered = restart();
  EXPECT_EQ(hash_state(recovered.at(0).battle), hash_state(played.battle.state()));
  EXPECT_EQ(recovered[0].match_state, played.match_state);

  stored::Catalog content = catalog_to_message(*catalog);
  for_each_message(content, add_unknown_field);
  EXPECT_EQ(hash_catalog(catalog_from_message(content)), hash_catalog(*catalog));
}

TEST_F(OtherVersion, UnknownValuesAreShownButNeverSimulated) {
  const ScriptedMatch played = play(90);
  const std::string honest = bytes();
  const auto forge_header = [&](const auto& change) {
    forge_records<stored::RecordingHeader>(RecordKind::header, change);
  };
  const auto add_command = [&](const auto& fill) {
    forge_records<stored::Ticks>(RecordKind::ticks, [&](stored::Ticks& ticks) {
      fill(*ticks.mutable_ticks(0)->add_commands());
    });
  };
  const std::vector<std::function<void()>> novelties{
      [&] { add_command(add_unknown_field); },
      [&] {
        add_command([](stored::Command& command) {
          command.mutable_tune_ship()->set_visibility(static_cast<stored::Visibility>(99));
        });
      },
      [&] {
        forge_header([](stored::RecordingHeader& header) {
          header.mutable_plan()->set_kind(static_cast<stored::MatchKind>(99));
        });
      },
      [&] { forge_header([](stored::RecordingHeader& header) { header.set_teams(3); }); },
      [&] {
        forge_records<stored::RecordedFlush>(RecordKind::flush, [](stored::RecordedFlush& flush) {
          flush.mutable_delta()->add_next_event_numbers(1);
        });
      }};
  for (const auto& novelty : novelties) {
    disk.put(path, honest);
    novelty();
    const std::string newer = bytes();
    EXPECT_EQ(stored_events(), played.emitted);
    EXPECT_THAT([&] { verify(); }, ThrowsMessage<InputError>(HasSubstr("use a newer one")));
    EXPECT_THAT(restart(), IsEmpty());
    fake_environment.work();
    EXPECT_THAT(disk.files().at("problems/1.txt"), HasSubstr("use a newer one"));
    EXPECT_EQ(bytes(), newer);
  }
}

TEST(StorageSchema, UnknownValuesInACheckpointOrInContentAskForANewerVersion) {
  stored::BattleState state;
  state.add_shells()->set_medium(static_cast<stored::Medium>(99));
  EXPECT_THAT([&] { decode_checkpoint(state.SerializeAsString()); },
              ThrowsMessage<InputError>(HasSubstr("use a newer one")));
  stored::Catalog content = catalog_to_message(*barge_catalog());
  content.mutable_shell_types(0)->set_kind(static_cast<stored::ShellKind>(99));
  EXPECT_THAT([&] { catalog_from_message(content); },
              ThrowsMessage<InputError>(HasSubstr("use a newer one")));
}

TEST(StorageSchema, AMissingFieldKeepsItsDefaultAndAStoredZeroDoesNot) {
  stored::BattleState message;
  message.add_ships()->set_reload_scale(0);
  message.add_shells()->set_launch_seen_by(0);
  const BattleState state = decode_checkpoint(message.SerializeAsString());
  EXPECT_EQ(state.ships.at(0).speed_scale, 1);
  EXPECT_EQ(state.ships[0].reload_scale, 0);
  EXPECT_EQ(state.shells.at(0).seen_by, Teams::all());
  EXPECT_EQ(state.shells[0].launch_seen_by, Teams{});
  EXPECT_EQ(hash_state(decode_checkpoint(encode_checkpoint(state))), hash_state(state));

  stored::RecordingHeader header;
  header.mutable_plan()->mutable_battle()->set_seed(7);
  const MatchPlan plan = decode_header(header.SerializeAsString()).value.plan;
  EXPECT_EQ(plan.battle.seed, 7U);
  EXPECT_EQ(plan.battle.time_scale, MatchPlan().battle.time_scale);
  EXPECT_TRUE(plan.allows_spectators);

  stored::RecordedFlush flush;
  flush.mutable_delta()->mutable_epochs()->add_items()->mutable_value()->add_first_numbers(5);
  const MatchStateDelta delta = decode_flush(flush.SerializeAsString()).value.delta;
  EXPECT_THAT(delta.epochs.value().items.at(0).second.first_numbers, ElementsAre(5, 1, 1));
}

TEST(StorageSchema, AnUnchangedListIsLeftOutAndAnEmptiedOneIsNot) {
  MatchState written{.epochs = {{77}}, .values = {{.key = "k"}}};
  MatchState read = written;
  const std::string bytes = encode_flush({.delta = update_and_diff(written, {.epochs = {{77}}})});
  const MatchStateDelta delta = decode_flush(bytes).value.delta;
  EXPECT_FALSE(delta.epochs.has_value());
  apply_change(delta, read);
  EXPECT_EQ(read.epochs.at(0).id, 77U);
  EXPECT_TRUE(read.values.empty());
}

TEST(StorageSchema, ANumberThatDoesNotFitItsMemberIsRefused) {
  stored::BattleState message;
  message.add_shells()->set_ricochets(1 << 16);
  EXPECT_THROW(decode_checkpoint(message.SerializeAsString()), Malformed);
}

TEST(StorageSchema, AMeshWithAFalseLengthOrANaNIsRefused) {
  stored::Catalog content = catalog_to_message(*barge_catalog());
  stored::Mesh& mesh = *content.mutable_ship_classes(0)->mutable_armor();
  mesh.add_plates(0);
  EXPECT_THROW(catalog_from_message(content), Malformed);
  mesh.mutable_plates()->RemoveLast();
  mesh.set_corners_m(4, NAN);
  EXPECT_THROW(catalog_from_message(content), Malformed);
}

TEST(StorageSchema, EveryKindOfCommandComesBack) {
  const Pose pose{{1, 2, 3}, 0.4, -0.0, 0.6};
  const std::vector<Command> commands{SpawnShip{1, 2, pose, 0.5, Drift{{4, 5, 6}, 0.7}, true},
                                      Steer{1, 0.25, -1},
                                      AimBattery{1, 2, {3, 4, 5}},
                                      FireSalvo{1, 2, 3, {4, 5, 6}},
                                      LaunchShell{1, 2, {3, 4, 5}, {6, 7, 8}, 9},
                                      Repair{1},
                                      PoseShip{1, pose, {}, true, {2, 3}},
                                      RemoveShip{2},
                                      DamageShip{1, 2, 3},
                                      HealShip{1, 2},
                                      TuneShip{1, Visibility::normal, 0, {}, 2, 3, 4, 5},
                                      UseConsumable{1, "smoke"},
                                      SetSecondaries{1, 2, true},
                                      LaunchTorpedo{1, 2, {3, 4, 5}, 6},
                                      LaySmoke{{1, 2, 3}, 4, 5},
                                      AddEffect{1, "a", Modifiers{0}, 2},
                                      RemoveEffect{1, "a"}};
  std::string bytes;
  append_tick(7, {}, 1, bytes);
  append_tick(8, commands, 2, bytes);
  const std::vector<RecordedTick> ticks = decode_ticks(bytes).value;
  std::string again;
  for (const RecordedTick& tick : ticks) append_tick(tick.tick, tick.commands, tick.digest, again);
  EXPECT_EQ(again, bytes);
  ASSERT_EQ(ticks.at(1).commands.size(), commands.size());
  for (std::size_t i = 0; i < commands.size(); ++i) EXPECT_EQ(ticks[1].commands[i].index(), i);
  EXPECT_EQ(std::get<SpawnShip>(ticks[1].commands[0]).pose, pose);
  EXPECT_THAT(std::get<TuneShip>(ticks[1].commands[10]),
              testing::FieldsAre(1, Visibility::normal, 0, std::nullopt, 2, 3, 4, 5));
}

TEST_F(OtherVersion, VerifyIgnoresAMissingFieldOnlyIfTheRecordingDidNotKnowIt) {
  play(330);
  const std::string honest = bytes();
  for (const FieldDescriptor* const field :
       {v1::PlateHit::descriptor()->FindFieldByName("thickness_mm"),
        v1::Event::descriptor()->FindFieldByName("plate_hit"),
        stored::Score::descriptor()->FindFieldByName("shells_fired"),
        stored::Ship::descriptor()->FindFieldByName("hit_points")}) {
    disk.put(path, honest);
    forge_messages([&](Message& message) {
      if (message.GetDescriptor() != field->containing_type()) return;
      message.GetReflection()->ClearField(&message, field);
    });
    EXPECT_NE(verify().difference, std::nullopt) << field->name();
    forge([&](RecordKind kind, std::string& body) {
      if (kind != RecordKind::header) return;
      RecordingHeader header = decode_header(body).value;
      header.known_fields = fields_without(*field);
      body = encode_header(header);
    });
    EXPECT_EQ(verify().difference, std::nullopt) << field->name();
    EXPECT_EQ(verify().ticks, 330U);
  }
}

TEST(StorageSchema, ANewFieldDoesNotMakeContentDiffer) {
  const KnownFields known =
      fields_without(*stored::ShellType::descriptor()->FindFieldByName("water_drag"));
  Catalog content = *barge_catalog();
  const ContentHashes recorded = hash_catalog(content, known);
  EXPECT_NE(recorded.shells, hash_catalog(content).shells);
  EXPECT_EQ(pick_content(recorded, known, content).index(), 0U);
  content.shell_types[0].damage += 1;
  EXPECT_THAT(std::get<1>(pick_content(recorded, known, content)),
              ElementsAre(HasSubstr("the shell")));
}

}  // namespace
}  // namespace broadside::test
