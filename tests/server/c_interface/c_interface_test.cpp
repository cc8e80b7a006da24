#include <random>
#include <thread>

#include <gmock/gmock.h>

#include "broadside/broadside.h"
#include "tests/proto/text_messages.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

const std::uint8_t* data_of(const std::string& bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

std::string string_of(BroadsideBytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data), bytes.size};
}

template <class Message>
Message message_of(BroadsideBytes bytes) {
  Message message;
  EXPECT_TRUE(message.ParseFromString(string_of(bytes)));
  return message;
}

const std::string two_ships = R"(
  directives { spawn_ship { ship_class: 'iowa' team: 1 follows_helm: true pose {} } }
  directives { spawn_ship { ship_class: 'yamato' team: 2 pose { position_m { z: 5000 } } } })";
const std::string salvo =
    "directives { order_ship { ship_id: 1 order { fire { aim_point_m { y: 5 z: 5000 } } } } }";

class CInterface : public testing::Test {
 protected:
  CInterface() { EXPECT_EQ(broadside_content_load(nullptr, &content), BROADSIDE_OK); }
  ~CInterface() override { broadside_content_destroy(content); }

  BroadsideBattle create(const std::string& text = "") const {
    const std::string settings = parse<v1::BattleSettings>(text).SerializeAsString();
    BroadsideBattle battle = 0;
    EXPECT_EQ(broadside_battle_create(content, data_of(settings), settings.size(), &battle),
              BROADSIDE_OK)
        << broadside_last_error();
    return battle;
  }

  static v1::OrderResult step(BroadsideBattle battle, const std::string& text) {
    const std::string direct = parse<v1::Direct>(text).SerializeAsString();
    BroadsideBytes result{};
    EXPECT_EQ(broadside_battle_step(battle, data_of(direct), direct.size(), &result), BROADSIDE_OK)
        << broadside_last_error();
    return message_of<v1::OrderResult>(result);
  }

  static std::string events(BroadsideBattle battle, std::uint32_t team = 0) {
    BroadsideBytes batch{};
    EXPECT_EQ(broadside_battle_events(battle, team, &batch), BROADSIDE_OK);
    return message_of<v1::EventBatch>(batch).ShortDebugString();
  }

  static std::string save(BroadsideBattle battle) {
    BroadsideBytes saved{};
    EXPECT_EQ(broadside_battle_save(battle, &saved), BROADSIDE_OK);
    return string_of(saved);
  }

  static BroadsideStatus restore(BroadsideBattle battle, const std::string& saved) {
    return broadside_battle_restore(battle, data_of(saved), saved.size());
  }

  static std::uint64_t hash(BroadsideBattle battle) {
    std::uint64_t value = 0;
    EXPECT_EQ(broadside_battle_hash(battle, &value), BROADSIDE_OK);
    return value;
  }

  BroadsideContent content = 0;
  BroadsideBytes bytes{};
};

TEST_F(CInterface, ASavedBattleAndACopyReachTheSameHashAndEvents) {
  const std::string settings = "rules: 'detailed' fog_of_war: true time_scale: 2";
  const BroadsideBattle battle = create(settings);
  step(battle, two_ships);
  ASSERT_EQ(step(battle, salvo + "step_ticks: 50").results(0).refusal(), v1::REFUSAL_UNSPECIFIED);
  const std::string saved = save(battle);
  BroadsideBattle copy = 0;
  ASSERT_EQ(broadside_battle_copy(battle, &copy), BROADSIDE_OK);
  step(battle, "step_ticks: 200");
  const auto expected = std::pair(hash(battle), events(battle, 2));
  EXPECT_THAT(expected.second, HasSubstr("plate_hit"));

  const BroadsideBattle other = create(settings);
  ASSERT_EQ(restore(battle, saved), BROADSIDE_OK);
  ASSERT_EQ(restore(other, saved), BROADSIDE_OK);
  for (const BroadsideBattle each : {battle, copy, other}) {
    EXPECT_NE(hash(each), expected.first);
    step(each, "step_ticks: 200");
    EXPECT_EQ(std::pair(hash(each), events(each, 2)), expected);
  }
}

TEST_F(CInterface, SavedBytesFitOnlyTheirOwnSettings) {
  const std::string saved = save(create());
  for (const char* const settings : {"seed: 2", "rules: 'historical'", "map_name: 'straits'",
                                     "constants { name: 'fires_max' value: 1 }"}) {
    EXPECT_EQ(restore(create(settings), saved), BROADSIDE_BAD_ARGUMENT) << settings;
    EXPECT_THAT(broadside_last_error(), HasSubstr("other content or settings"));
  }
}

TEST_F(CInterface, ATeamIsNotToldOfWhatItCannotSee) {
  const BroadsideBattle battle = create("fog_of_war: true");
  step(battle,
       two_ships + "directives { pose_ship { ship_id: 2 pose { position_m { z: 90000 } } } }");
  step(battle, "step_ticks: 600");
  step(battle, salvo);
  EXPECT_THAT(events(battle, 1), HasSubstr("shell_fired"));
  EXPECT_EQ(events(battle, 2), "");
  for (const auto& [team, ships] : {std::pair{0U, 2}, {1U, 1}, {2U, 1}}) {
    ASSERT_EQ(broadside_battle_snapshot(battle, team, &bytes), BROADSIDE_OK);
    EXPECT_EQ(message_of<v1::Snapshot>(bytes).ships_size(), ships);
  }
}

TEST_F(CInterface, AStepStopsAtTheEndingAndRefusesWhatNeedsAServer) {
  const BroadsideBattle battle = create("duration_s: 2");
  const v1::OrderResult result =
      step(battle,
           two_ships + "directives { end_match {} } directives { spawn_bot {} } step_ticks: 900");
  EXPECT_EQ(result.results(1).id(), 2U);
  EXPECT_EQ(result.results(2).refusal(), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_EQ(result.results(3).refusal(), v1::REFUSAL_NOT_ALLOWED);
  EXPECT_THAT(events(battle), HasSubstr("MATCH_END_REASON_TIME"));
  EXPECT_EQ(step(battle, "").tick(), 60U);
}

TEST_F(CInterface, ShipsComeAndGoWithoutLimitOrGrowth) {
  const BroadsideBattle battle = create("mode: 'annihilation'");
  step(battle, two_ships);
  std::size_t early_size = 0;
  for (std::uint32_t id = 3; id < 12'000; ++id) {
    const std::string removal =
        id == 3 ? "" : "directives { remove_ship { ship_id: " + std::to_string(id - 1) + " } }";
    const std::string spawn =
        "directives { spawn_ship { ship_class: 'fletcher' team: 1 follows_helm: true pose { "
        "position_m { x: 900 } } } }";
    ASSERT_EQ(step(battle, spawn + removal).results(0).id(), id);
    if (id == 12'000 - 1 - 32 * 370) early_size = save(battle).size();
  }
  const std::string saved = save(battle);
  EXPECT_LT(saved.size(), early_size + 1000);
  EXPECT_EQ(restore(battle, saved), BROADSIDE_OK) << broadside_last_error();
}

TEST_F(CInterface, NullPointersAndStaleHandlesAreErrors) {
  const BroadsideBattle battle = create();
  const std::uint64_t before = hash(battle);
  BroadsideBattle out = 0;
  const char* const null_word = nullptr;
  for (const BroadsideStatus status :
       {broadside_content_load(nullptr, nullptr), broadside_content_load("nowhere", &out),
        broadside_battle_create(content, nullptr, 5, &out),
        broadside_battle_create(content, nullptr, 0, nullptr),
        broadside_battle_copy(battle, nullptr), broadside_battle_describe(battle, nullptr),
        broadside_battle_step(battle, nullptr, 1, &bytes),
        broadside_battle_step(battle, nullptr, 0, nullptr),
        broadside_battle_step(battle, data_of("x"), SIZE_MAX, &bytes),
        broadside_battle_events(battle, 3, &bytes),
        broadside_battle_snapshot(battle, UINT32_MAX, &bytes),
        broadside_battle_query(battle, nullptr, 0, &bytes), broadside_battle_save(battle, nullptr),
        broadside_battle_restore(battle, nullptr, 0), broadside_battle_hash(battle, nullptr),
        broadside_run_tool(nullptr, 1, &bytes), broadside_run_tool(&null_word, 1, &bytes),
        broadside_run_tool(&null_word, 0, &bytes)}) {
    EXPECT_EQ(status, BROADSIDE_BAD_ARGUMENT);
  }
  EXPECT_EQ(hash(battle), before);

  EXPECT_EQ(broadside_battle_create(battle, nullptr, 0, &out), BROADSIDE_BAD_HANDLE);
  ASSERT_EQ(broadside_battle_destroy(battle), BROADSIDE_OK);
  create();
  for (const BroadsideBattle stale : {battle, content, BroadsideBattle{0}}) {
    EXPECT_EQ(broadside_battle_step(stale, nullptr, 0, &bytes), BROADSIDE_BAD_HANDLE);
    EXPECT_EQ(broadside_battle_destroy(stale), BROADSIDE_BAD_HANDLE);
    EXPECT_THAT(broadside_last_error(), HasSubstr("destroyed"));
  }
}

TEST_F(CInterface, DamagedBytesChangeNothingOrAreAValidMessage) {
  const BroadsideBattle battle = create();
  const std::string direct = parse<v1::Direct>(two_ships + salvo).SerializeAsString();
  const std::string query =
      parse<v1::Query>("aim { shell_type: 'iowa_ap' from_m {} target_m { x: 9 } }")
          .SerializeAsString();
  const std::string saved = save(battle);
  std::minstd_rand random(1);  // NOLINT(cert-msc*)
  const auto damaged = [&](std::string sound) {
    char& byte = sound[random() % sound.size()];
    byte = static_cast<char>(byte ^ static_cast<char>(1 + random() % 255));
    return sound;
  };
  for (int i = 0; i < 500; ++i) {
    ASSERT_EQ(restore(battle, saved), BROADSIDE_OK);
    const std::uint64_t before = hash(battle);
    EXPECT_EQ(restore(battle, damaged(saved)), BROADSIDE_BAD_ARGUMENT);
    EXPECT_LE(broadside_battle_query(battle, data_of(damaged(query)), query.size(), &bytes),
              BROADSIDE_BAD_ARGUMENT);
    const BroadsideStatus status =
        broadside_battle_step(battle, data_of(damaged(direct)), direct.size(), &bytes);
    EXPECT_EQ(status, hash(battle) == before ? BROADSIDE_BAD_ARGUMENT : BROADSIDE_OK);
  }
}

TEST_F(CInterface, ABattleOutlivesItsContentAndMayBeDestroyedDuringACall) {
  const BroadsideBattle battle = create();
  ASSERT_EQ(broadside_content_destroy(content), BROADSIDE_OK);
  step(battle, two_ships);
  std::thread stepper([battle] {
    BroadsideBytes result{};
    while (broadside_battle_step(battle, nullptr, 0, &result) == BROADSIDE_OK) continue;
    EXPECT_THAT(broadside_last_error(), HasSubstr("destroyed"));
  });
  step(battle, "step_ticks: 100");
  EXPECT_EQ(broadside_battle_destroy(battle), BROADSIDE_OK);
  stepper.join();
}

}  // namespace
}  // namespace broadside::test
