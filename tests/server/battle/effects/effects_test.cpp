#include "server/battle/effects/effects.hpp"

#include "tests/server/battle/equipped_fixture.hpp"

namespace broadside::test {
namespace {

using Effects = EquippedTest;

TEST_F(Effects, AConsumableHasChargesAndACooldownThatFollowsItsEffect) {
  step({SpawnShip{.team = 1, .throttle = 1}});
  const UseConsumable boost{1, "engine_boost"};
  EXPECT_EQ(order(boost), std::nullopt);
  EXPECT_THAT(event_log.all<ConsumableUsed>(),
              testing::ElementsAre(testing::FieldsAre(1, "engine_boost")));
  wait_s(10 - 2.0 / 30);
  EXPECT_EQ(ship().speed_mps, 20);
  EXPECT_EQ(ship().effects.size(), 1);
  step();
  EXPECT_EQ(modifiers_of(ship()), Modifiers{});
  wait_s(20 - 1.0 / 30);
  EXPECT_EQ(ship().speed_mps, 16);
  EXPECT_EQ(order(boost), Refusal::consumable_not_ready);
  EXPECT_EQ(order(boost), std::nullopt);
  wait_s(31);
  EXPECT_EQ(order(boost), Refusal::no_charges);
  EXPECT_EQ(order(UseConsumable{1, "tea"}), Refusal::unknown_consumable);
}

TEST_F(Effects, AHealRestoresItsRateButOnlyWhatCanBeHealed) {
  step({at(1, 0)});
  EXPECT_EQ(order(UseConsumable{1, "heal"}), Refusal::nothing_to_heal);
  step({DamageShip{1, 8000}, UseConsumable{1, "heal"}});
  wait_s(30);
  EXPECT_EQ(ship().hit_points, 52'000 + 10 * 300);
  step({UseConsumable{1, "heal"}});
  wait_s(11);
  EXPECT_EQ(ship().hit_points, 52'000 + 4000);
}

TEST_F(Effects, AllOfAFireAndATenthOfACitadelHitCanBeHealed) {
  range.catalog.shell_types.push_back(bursting_shell(ShellKind::he));
  range.catalog.shell_types.back().fire_chance = 1;
  range.shell().fuze_delay_s = 0.02;
  step({at(1, 0), LaunchShell{.from_m = {-50, 2, 0}, .velocity_mps = {700, 0, 0}},
        LaunchShell{.shell_type = 2, .from_m = {-50, 2, 100}, .velocity_mps = {700, 0, 0}}});
  wait_s(5);
  double fire = 0;
  double citadel = 0;
  double other = 0;
  for (const DamageDealt& damage : event_log.all<DamageDealt>()) {
    const bool is_citadel = damage.damage_class == DamageClass::citadel;
    (damage.cause == DamageCause::fire ? fire : is_citadel ? citadel : other) += damage.amount;
  }
  EXPECT_GT(std::min({fire, citadel, other}), 0);
  EXPECT_NEAR(ship().healable, fire + citadel / 10 + other / 2, 1e-6);
}

TEST_F(Effects, TuningUpgradesAndTimedEffectsCombineWithinTheirRanges) {
  ship_class().upgrades.push_back({"engine", {.speed_scale = 2}, true});
  step({at(1, 0), TuneShip{.ship_id = 1, .speed_scale = 1.5, .detection_scale = 0.5},
        AddEffect{1, "concealment"},
        AddEffect{1, "a", Modifiers{.speed_scale = 2, .ship_sight_m = 5}, 1},
        AddEffect{1, "b", Modifiers{.damage_scale = 100, .ship_sight_m = 3}},
        AddEffect{1, "c", Modifiers{.damage_scale = 100}}});
  EXPECT_EQ(
      modifiers_of(ship()),
      (Modifiers{
          .speed_scale = 6, .damage_scale = 100, .detection_scale = 0.25, .ship_sight_m = 5}));
  step({RemoveEffect{1, "engine"}, RemoveEffect{1, "b"}, AddEffect{1, "c", Modifiers{}}});
  wait_s(1);
  EXPECT_EQ(modifiers_of(ship()), (Modifiers{.speed_scale = 1.5, .detection_scale = 0.25}));
  EXPECT_EQ(order(RemoveEffect{1, "a"}), Refusal::unknown_effect);
  EXPECT_EQ(order(AddEffect{1, "no such upgrade"}), Refusal::unknown_effect);

  while (ship().effects.size() < effects_max) {
    step({AddEffect{1, std::to_string(ship().effects.size()), Modifiers{}}});
  }
  EXPECT_EQ(order(AddEffect{1, "one more", Modifiers{}}), Refusal::too_many_effects);
  EXPECT_EQ(order(AddEffect{1, "c", Modifiers{}}), std::nullopt);
  EXPECT_EQ(order(UseConsumable{1, "radar"}), std::nullopt);
}

TEST_F(Effects, AReloadScaleAppliesOnlyWhileItLasts) {
  step({at(1, 0), FireSalvo{1, 0, 0, {0, 0, 9000}},
        AddEffect{1, "fast", Modifiers{.reload_scale = 0.5}, 2}});
  EXPECT_EQ(ship().turrets[0].loaded_at_tick, 5 * 30);
  wait_s(3);
  EXPECT_EQ(ship().turrets[0].loaded_at_tick, (2 + 6) * 30);
}

TEST_F(Effects, RangeDispersionAndDetectionAreScaled) {
  range.settings.fog_of_war = true;
  ship_class().batteries[0].dispersion = {.slope = 0.01, .base_m = 30};
  ship_class().batteries[0].range_max_m = 8000;
  step({at(1, 0), at(2, 6000), AddEffect{1, "concealment"}});
  EXPECT_FALSE(is_seen(1));
  EXPECT_TRUE(is_seen(2));
  const FireSalvo salvo{1, 0, 0, {0, 0, 9000}};
  EXPECT_EQ(order(salvo), Refusal::out_of_range);
  step({TuneShip{.ship_id = 1, .range_scale = 1.25, .dispersion_scale = 0}, salvo});
  EXPECT_EQ(ship().exposure.flash_m, 10'000);
  wait_s(20);
  EXPECT_LT(length(event_log.all<WaterEntered>().at(0).point_m - salvo.aim_point_m), 0.1);
}

TEST_F(Effects, DamageIsScaledAsItWasAtTheLaunch) {
  const auto damage_at = [&](double scale) {
    battle.reset();
    event_log = {};
    step({at(1, -9000), at(2, 0), TuneShip{.ship_id = 1, .damage_scale = scale},
          torpedo_from(-300, 0, 1), LaunchShell{0, 1, {-100, 2, 0}, {700, 0, 0}},
          TuneShip{.ship_id = 1, .damage_scale = 7}});
    wait_s(4);
    return event_log.all<DamageDealt>();
  };
  const std::vector<DamageDealt> plain = damage_at(1);
  const std::vector<DamageDealt> doubled = damage_at(2);
  ASSERT_EQ(plain.size(), 2);
  for (const int i : {0, 1}) EXPECT_NEAR(doubled.at(i).amount, 2 * plain[i].amount, 1);
}

}  // namespace
}  // namespace broadside::test
