#include "server/wire/client_input.hpp"

#include <random>

#include <gmock/gmock.h>

#include "tests/proto/text_messages.hpp"
#include "tests/server/wire/barge.hpp"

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
