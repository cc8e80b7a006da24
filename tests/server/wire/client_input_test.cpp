#include "server/wire/client_input.hpp"

#include <functional>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include "ballistics/math.hpp"
#include "server/wire/directives.hpp"
#include "server/wire/orders.hpp"
#include "tests/proto/text_messages.hpp"
#include "tests/server/wire/test_catalog.hpp"

namespace broadside {
namespace {

using test::client_bytes;
using testing::HasSubstr;

std::string complaint_about(std::string_view bytes) {
  v1::ClientMessage message;
  const auto violation = read_client_message(bytes, message);
  return violation ? violation->detail : "accepted";
}

std::string hello_from(const std::string& name) {
  return client_bytes("hello { protocol_version: 1 player_name: '" + name + "' }");
}

std::variant<Command, v1::Refusal> command_of(const std::string& order) {
  return to_command(test::parse<v1::Order>(order), Ship{.id = 5}, *test::barge_catalog());
}

std::string batch_of(const std::string& directive) {
  return client_bytes("order { order_id: 1 direct { directives { " + directive + " } } }");
}

DirectorAction action_of(const std::string& directive) {
  return to_director_action(test::parse<v1::Directive>(directive),
                            Battle({}, test::barge_catalog()));
}

// Puts NaN in each number of a message in turn, at any depth, and calls `check` each time. A batch
// holds directives, so it does not go twice through one field.
void spoil_each_number(google::protobuf::Message& message,
                       const std::function<void(const std::string&)>& check,
                       const std::set<std::string>& entered = {}) {
  using Field = google::protobuf::FieldDescriptor;
  const auto& reflection = *message.GetReflection();
  for (int index = 0; index < message.GetDescriptor()->field_count(); ++index) {
    const Field* const field = message.GetDescriptor()->field(index);
    const std::string before = message.SerializeAsString();
    if (field->type() == Field::TYPE_DOUBLE) {
      if (field->is_repeated()) {
        reflection.AddDouble(&message, field, std::nan(""));
      } else {
        reflection.SetDouble(&message, field, std::nan(""));
      }
      check(field->full_name());
    } else if (field->type() == Field::TYPE_MESSAGE && !entered.contains(field->full_name())) {
      std::set<std::string> deeper = entered;
      deeper.insert(field->full_name());
      spoil_each_number(field->is_repeated() ? *reflection.AddMessage(&message, field)
                                             : *reflection.MutableMessage(&message, field),
                        check, deeper);
    }
    message.ParseFromString(before);
  }
}

// Adds every required submessage, so that no violation is about a missing one.
void complete(google::protobuf::Message& message) {
  const auto& reflection = *message.GetReflection();
  for (int index = 0; index < message.GetDescriptor()->field_count(); ++index) {
    const auto* const field = message.GetDescriptor()->field(index);
    if (field->message_type() == nullptr) continue;
    if (field->is_repeated()) {
      for (auto at = reflection.FieldSize(message, field); at-- > 0;)
        complete(*reflection.MutableRepeatedMessage(&message, field, at));
    } else if (field->containing_oneof() == nullptr || reflection.HasField(message, field)) {
      complete(*reflection.MutableMessage(&message, field));
    }
  }
}

TEST(ClientInput, NoNumberInTheSchemaMayBeNaN) {
  v1::ClientMessage message;
  int numbers = 0;
  spoil_each_number(message, [&](const std::string& field) {
    v1::ClientMessage whole = message;
    if (whole.has_order()) whole.mutable_order()->set_order_id(1);
    complete(whole);
    EXPECT_THAT(complaint_about(whole.SerializeAsString()), HasSubstr("NaN")) << field;
    ++numbers;
  });
  EXPECT_GT(numbers, 50);
}

TEST(ClientInput, ADirectiveOutOfBoundsIsOnlyRefused) {
  for (const char* directive :
       {"spawn_ship { team: 3 }", "spawn_ship { pose { position_m { z: 1000001 } } }",
        "pose_ship { pose { velocity_mps { x: 800 z: 800 } } }",
        "pose_ship { pose { roll_deg: 1e300 } }", "pose_ship { pose { yaw_rate_dps: -361 } }",
        "pose_ship { turret_turn_deg: [0, 1e9] }", "fire_shell { velocity_mps { x: 3001 } }",
        "fire_shell { velocity_mps { x: 1e200 } }", "fire_shell { from_m { y: -2e6 } }",
        "fire_shell { after_s: -0.001 }", "damage_ship { amount: -1 }",
        "heal_ship { amount: 1e300 }", "tune_ship { speed_scale: 10.1 }",
        "tune_ship { reload_scale: 0 }", "end_match { winning_team: 3 }"}) {
    EXPECT_EQ(std::get<v1::Refusal>(action_of(directive)), v1::REFUSAL_OUT_OF_BOUNDS) << directive;
  }
  EXPECT_EQ(std::get<v1::Refusal>(action_of("spawn_ship {}")), v1::REFUSAL_UNKNOWN_SHIP_CLASS);
  EXPECT_EQ(std::get<v1::Refusal>(action_of("fire_shell {}")), v1::REFUSAL_UNKNOWN_SHELL_TYPE);
}

TEST(ClientInput, DirectivesComeInTheBattlesUnits) {
  const auto pose = std::get<PoseShip>(std::get<Command>(action_of(
      "pose_ship { pose { yaw_deg: 90 roll_deg: 359 yaw_rate_dps: 3 } turret_turn_deg: 45 }")));
  EXPECT_EQ(pose.pose, (Pose{{}, radians(90), 0, radians(-1)}));
  EXPECT_EQ(pose.drift.yaw_rate_rad_per_s, radians(3));
  EXPECT_THAT(pose.turret_turns_rad, testing::ElementsAre(radians(45)));
  const auto tune =
      std::get<TuneShip>(std::get<Command>(action_of("tune_ship { speed_scale: 0 }")));
  EXPECT_EQ(tune.speed_scale, 0);
  EXPECT_FALSE(tune.reload_scale || tune.visibility);
  const auto shot = action_of("fire_shell { shell_type: 'heavy_ap' after_s: 9 }");
  EXPECT_EQ(std::get<LaunchShell>(std::get<Command>(shot)).at_s, 1.0 / 30);
}

TEST(ClientInput, EachViolationIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "empty"},
      {"\xf8\x01\x01", "does not know"},
      {"\x0a\x7f", "not a ClientMessage"},
      {"\x0a\x06\x08\x01\x12\x02\xc3\x28", "UTF-8"},
      {client_bytes("hello {}"), "version 0"},
      {client_bytes(R"(hello { protocol_version: 2 player_name: '\n' })"), "version 2"},
      {hello_from(std::string(65, 'x')), "the limit is 64"},
      {hello_from(R"(a\nb)"), "control"},
      {hello_from(R"(a\000b)"), "control"},
      {hello_from(R"(a\342\200\256b)"), "control"},
      {client_bytes("join {}"), "role 0"},
      {client_bytes("join { role: 9 }"), "role 9"},
      {client_bytes("order { order_id: 1 }"), "empty"},
      {client_bytes("order { steer {} }"), "order_id"},
      {client_bytes("order { order_id: 1 steer { throttle: nan } }"), "NaN"},
      {client_bytes("order { order_id: 1 steer { rudder: -inf } }"), "NaN"},
      {client_bytes("order { order_id: 1 fire {} }"), "no aim_point_m"},
      {client_bytes("order { order_id: 1 fire { aim_point_m { y: nan } } }"), "NaN"},
      {client_bytes("ping { client_time_s: inf }"), "NaN"},
      {client_bytes("order { order_id: 1 aim {} }"), "no aim_point_m"},
      {client_bytes(R"(create_match { name: 'a\tb' })"), "control"},
      {client_bytes("create_match { kind: 9 }"), "kind is 9"},
      {client_bytes("create_match { fog_of_war: 3 }"), "fog_of_war is 3"},
      {client_bytes("query {}"), "empty"},
      {client_bytes("query { aim { target_m {} } }"), "no from_m"},
      {client_bytes("query { aim { from_m {} } }"), "no target_m"},
      {batch_of(""), "empty"},
      {batch_of("pose_ship {}"), "no pose"},
      {batch_of("fire_shell { from_m {} }"), "no velocity_mps"},
      {batch_of(R"(spawn_ship { name: '\n' })"), "control"},
      {batch_of("tune_ship { visibility: 4 }"), "visibility is 4"},
  };
  for (const auto& [bytes, word] : cases) EXPECT_THAT(complaint_about(bytes), HasSubstr(word));
}

TEST(ClientInput, OrdinaryMessagesAndFieldsOfNewerSchemasPass) {
  for (const std::string& bytes :
       {hello_from(""), hello_from(std::string(64, 'x')), hello_from("大和 <b>\"Ö\"</b>"),
        hello_from(R"(back\\slash)"), client_bytes("ping {}"),
        client_bytes("ping {}") + "\xf8\x01\x01", client_bytes("order { order_id: 1 steer {} }")}) {
    EXPECT_EQ(complaint_about(bytes), "accepted");
  }
}

TEST(ClientInput, OrdersGoToTheSeatsOwnShip) {
  const auto steer =
      std::get<Steer>(std::get<Command>(command_of("steer { throttle: -1 rudder: 1 }")));
  EXPECT_EQ(std::tuple(steer.ship_id, steer.throttle, steer.rudder), std::tuple(5, -1, 1));
  const auto fire = std::get<FireSalvo>(std::get<Command>(
      command_of("fire { shell_type: 'heavy_ap' aim_point_m { x: 1 y: 2 z: 3 } }")));
  EXPECT_EQ(fire.ship_id, 5U);
  EXPECT_EQ(fire.aim_point_m, (Vec3{1, 2, 3}));
  EXPECT_EQ(std::get<Repair>(std::get<Command>(command_of("repair {}"))).ship_id, 5U);
}

TEST(ClientInput, WhatAPlayerCouldCauseIsOnlyRefused) {
  const auto refusal = [](const char* order) { return std::get<v1::Refusal>(command_of(order)); };
  EXPECT_EQ(refusal("steer { throttle: 1.0001 }"), v1::REFUSAL_OUT_OF_BOUNDS);
  EXPECT_EQ(refusal("steer { rudder: -2 }"), v1::REFUSAL_OUT_OF_BOUNDS);
  EXPECT_EQ(refusal("fire { aim_point_m { y: -1e300 } }"), v1::REFUSAL_OUT_OF_BOUNDS);
  EXPECT_EQ(refusal("fire { battery: 1 }"), v1::REFUSAL_UNKNOWN_BATTERY);
  EXPECT_EQ(refusal("fire { shell_type: 'grape' }"), v1::REFUSAL_UNKNOWN_SHELL_TYPE);
}

TEST(ClientInput, NoDamagedOrderThatPassesHoldsANumberTheMatchCannotTake) {
  const auto catalog = test::barge_catalog();
  const std::string order =
      client_bytes("order { order_id: 1 fire { aim_point_m { x: 9e3 y: 1 z: -1 } } }");
  std::mt19937 random(1);
  int passed = 0;
  for (int trial = 0; trial < 100'000; ++trial) {
    std::string bytes = order;
    for (int flip = 0; flip < 3; ++flip)
      bytes[random() % bytes.size()] = static_cast<char>(random());
    v1::ClientMessage message;
    if (read_client_message(bytes, message) || !message.order().has_fire()) continue;
    const auto outcome = to_command(message.order(), Ship{.id = 1}, *catalog);
    if (!std::holds_alternative<Command>(outcome)) continue;
    ASSERT_LE(length(std::get<FireSalvo>(std::get<Command>(outcome)).aim_point_m),
              2 * position_max_m);
    ++passed;
  }
  EXPECT_GT(passed, 1000);
}

}  // namespace
}  // namespace broadside
