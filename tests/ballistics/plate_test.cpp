#include "ballistics/plate.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

PlateVerdict strike(double thickness_mm, double obliquity_deg, double roll = 0.5,
                    const ShellType& type = ap_shell(), const char* ruleset = "arcade") {
  const Rules rules = rules_named(ruleset).value();
  return strike_plate({type, rules}, {thickness_mm, 1, 600, obliquity_deg, roll});
}

const double arcade_penetration_mm =
    1e-7 * 2520 * std::pow(1225.0 * 600 * 600, 0.69) * std::pow(0.406, -1.07);

TEST(ArcadePlate, NormalizationEasesTheAngleAndWhatIsLeftSetsTheExitSpeed) {
  const PlateVerdict verdict = strike(307, 31);
  const double effective_mm = 307 / std::cos(radians(25));
  EXPECT_EQ(verdict.outcome, PlateOutcome::penetrated);
  EXPECT_NEAR(verdict.effective_mm, effective_mm, 1e-9);
  EXPECT_NEAR(verdict.penetration_mm, arcade_penetration_mm, 1e-9);
  EXPECT_NEAR(verdict.speed_out_mps, 600 * (1 - std::exp(1 - arcade_penetration_mm / effective_mm)),
              1e-9);
  EXPECT_EQ(strike(307, 5).effective_mm, 307);
}

TEST(ArcadePlate, APlateAsThickAsThePenetrationStopsTheShell) {
  const double penetration_mm = strike(100, 0).penetration_mm;
  EXPECT_EQ(strike(penetration_mm, 0).outcome, PlateOutcome::stopped);
  EXPECT_EQ(strike(penetration_mm, 0).speed_out_mps, 0);
  EXPECT_EQ(strike(penetration_mm - 1e-6, 0).outcome, PlateOutcome::penetrated);
}

TEST(ArcadePlate, TheChanceOfARicochetRisesEvenlyBetweenTheShellsAngles) {
  EXPECT_EQ(strike(50, 45, 0).outcome, PlateOutcome::penetrated);
  EXPECT_EQ(strike(50, 48, 0.19).outcome, PlateOutcome::ricochet);
  EXPECT_EQ(strike(50, 48, 0.21).outcome, PlateOutcome::penetrated);
  const PlateVerdict certain = strike(500, 60, 0.999999);
  EXPECT_EQ(certain.outcome, PlateOutcome::ricochet);
  EXPECT_EQ(certain.speed_out_mps, 480);
  EXPECT_FALSE(certain.arms_fuze);
}

TEST(ArcadePlate, AnOvermatchedPlateCannotTurnTheShellButMayStillStopIt) {
  EXPECT_EQ(strike(28.3, 80).reason, PlateReason::overmatched);
  EXPECT_EQ(strike(28.4, 80).outcome, PlateOutcome::ricochet);
  ShellType unturning = ap_shell();
  unturning.figures["arcade"].piercing[1] = 0;
  const PlateVerdict graze = strike(28, 90, 0.5, unturning);
  EXPECT_EQ(graze.outcome, PlateOutcome::stopped);
  EXPECT_EQ(graze.obliquity_deg, 89.9);
}

TEST(ArcadePlate, TheFuzeArmsFromItsThreshold) {
  EXPECT_TRUE(strike(68, 0).arms_fuze);
  EXPECT_FALSE(strike(67.9, 0).arms_fuze);
}

TEST(HistoricalPlate, FollowsThompsonsFormula) {
  const double t = 307 / 25.4;
  const double d = 406 / 25.4;
  const double f = 6 * (t / d - 0.45) * (20 * 20 + 2000) + 40000;
  const double limit_mps =
      0.3048 * 0.024056 * d * f * std::sqrt(t / (1225 / 0.45359237)) / std::cos(radians(20));
  const PlateVerdict verdict = strike(307, 20, 0.5, ap_shell(), "historical");
  EXPECT_NEAR(verdict.speed_out_mps, std::sqrt(600 * 600 - limit_mps * limit_mps), 1e-9);
  EXPECT_NEAR(verdict.effective_mm, 307 / std::cos(radians(20)), 1e-9);
  EXPECT_EQ(strike(900, 44.9, 0, ap_shell(), "historical").outcome, PlateOutcome::stopped);
  EXPECT_EQ(strike(900, 45, 0.9, ap_shell(), "historical").outcome, PlateOutcome::ricochet);
  EXPECT_EQ(strike(50, 70, 0, ap_shell(), "historical").outcome, PlateOutcome::penetrated);
}

TEST(BurstingShells, HeBurstsOnAnyPlateAndSapMayBounceFirst) {
  for (const char* ruleset : {"arcade", "historical"}) {
    const ShellType he = bursting_shell(ShellKind::he);
    const ShellType sap = bursting_shell(ShellKind::sap);
    EXPECT_EQ(strike(68, 85, 0, he, ruleset).outcome, PlateOutcome::penetrated);
    EXPECT_EQ(strike(68.1, 0, 0, he, ruleset).outcome, PlateOutcome::stopped);
    EXPECT_TRUE(strike(68.1, 0, 0, he, ruleset).bursts);
    EXPECT_EQ(strike(68, 44, 0, sap, ruleset).outcome, PlateOutcome::penetrated);
    EXPECT_EQ(strike(68, 61, 0, sap, ruleset).outcome, PlateOutcome::ricochet);
    EXPECT_FALSE(strike(68, 61, 0, sap, ruleset).bursts);
    EXPECT_EQ(strike(28, 85, 0, sap, ruleset).outcome, PlateOutcome::penetrated);
  }
}

struct RandomImpact {
  explicit RandomImpact(Random& random)
      : type(random.bits() % 4 != 0
                 ? ap_shell(arcade_guns[random.bits() % 5])
                 : bursting_shell(random.bits() % 2 == 0 ? ShellKind::he : ShellKind::sap)),
        rules(rules_named(rulesets()[random.bits() % rulesets().size()]->name).value()),
        impact{std::exp(random.uniform(0, 7)), 1, random.uniform(0, 1200), random.uniform(0, 90),
               random.uniform()} {}

  ShellType type;
  Rules rules;
  Impact impact;
};

RC_GTEST_PROP(AnyPlate, NeverSpeedsAShellUpNorPassesWhatAThinnerOneDidNot, (std::uint64_t seed)) {
  Random random = seeded(seed);
  RandomImpact c(random);
  c.impact.quality = random.uniform(0.5, 1.5);
  const ShellModel shell(c.type, c.rules);
  bool was_through = true;
  for (c.impact.thickness_mm = 1; c.impact.thickness_mm < 2000; c.impact.thickness_mm *= 1.05) {
    const PlateVerdict verdict = strike_plate(shell, c.impact);
    const bool through = verdict.outcome == PlateOutcome::penetrated;
    RC_ASSERT(verdict.speed_out_mps >= 0 && verdict.speed_out_mps <= c.impact.speed_mps);
    RC_ASSERT(was_through || !through);
    was_through = through;
  }
}

RC_GTEST_PROP(AnyPlate, IsBeatenUpToTheThicknessThatTablesShow, (std::uint64_t seed)) {
  Random random = seeded(seed);
  RandomImpact c(random);
  c.type.ricochet_deg = {90, 90};
  const ShellModel shell(c.type, c.rules);
  const double thickest_mm = thickest_beaten_mm(shell, c.impact.speed_mps, c.impact.obliquity_deg);
  c.impact.thickness_mm = thickest_mm * 0.9999;
  RC_ASSERT(strike_plate(shell, c.impact).outcome == PlateOutcome::penetrated);
  c.impact.thickness_mm = thickest_mm * 1.0001;
  RC_ASSERT(strike_plate(shell, c.impact).outcome != PlateOutcome::penetrated);
}

}  // namespace
}  // namespace broadside::test
