// The ruleset `detailed` against published trials and tables.

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "ballistics/math.hpp"
#include "ballistics/plate.hpp"
#include "ballistics/random.hpp"

namespace broadside {
namespace {

using enum ArmorKind;

struct DetailedShell {
  DetailedShell(double caliber_mm, double mass_kg, double face_limit_factor = 1)
      : type{.caliber_mm = caliber_mm,
             .mass_kg = mass_kg,
             .figures = {{"historical", {}},
                         {"detailed", {.piercing = {face_limit_factor, 0.08, 0.1}}}}} {}

  PlateVerdict strike(const Impact& impact) const { return strike_plate({type, rules}, impact); }

  ShellType type;
  Rules rules = rules_named("detailed").value();
};

// Limit speeds from US Navy plate trials of 1946 and 1947, as NavWeaps gives them.
struct PlateTrial {
  double caliber_mm;
  double mass_kg;
  double obliquity_deg;
  ArmorKind armor;
  double thickness_mm;
  double limit_mps;
};
constexpr auto plate_trials = std::to_array<PlateTrial>({
    {203.2, 152.0, 30, face_hardened, 193.0, 556.6},
    {203.2, 152.0, 30, face_hardened, 215.0, 617.5},
    {203.2, 152.0, 35, homogeneous, 177.8, 526.7},
    {203.2, 152.0, 35, homogeneous, 175.0, 524.3},
    {304.8, 517.1, 35, face_hardened, 215.9, 404.8},
    {304.8, 517.1, 35, face_hardened, 254.0, 462.7},
    {304.8, 517.1, 35, face_hardened, 215.0, 406.9},
    {304.8, 517.1, 35, face_hardened, 250.0, 508.1},
    {304.8, 517.1, 35, homogeneous, 271.8, 491.3},
    {355.6, 680.4, 35, face_hardened, 254.0, 401.4},
    {355.6, 680.4, 30, face_hardened, 342.9, 495.3},
    {355.6, 680.4, 30, face_hardened, 431.8, 602.9},
    {355.6, 680.4, 30, face_hardened, 350.0, 537.1},
    {355.6, 680.4, 30, face_hardened, 380.0, 584.9},
    {355.6, 680.4, 30, homogeneous, 304.8, 472.7},
    {355.6, 680.4, 30, homogeneous, 444.5, 629.7},
    {355.6, 680.4, 30, homogeneous, 300.0, 447.4},
});

// Nathan Okun's computed tables for the US 16-inch Mk 8, the German 38 cm and the Japanese 46 cm
// shell: German face-hardened belt, and US homogeneous deck.
struct OkunRow {
  double caliber_mm;
  double mass_kg;
  double face_limit_factor;
  double speed_mps;
  double fall_deg;
  double belt_mm;
  double deck_mm;
};
constexpr auto okun_rows = std::to_array<OkunRow>({
    {406.4, 1224.7, 1.048, 632.2, 5.7, 665, 43},
    {406.4, 1224.7, 1.048, 530.4, 14.9, 498, 89},
    {406.4, 1224.7, 1.048, 477.6, 28.3, 389, 135},
    {406.4, 1224.7, 1.048, 479.8, 38.5, 335, 229},
    {380, 800.1, 1.053, 658.4, 5.8, 617, 30},
    {380, 800.1, 1.053, 531.3, 14.4, 444, 64},
    {380, 800.1, 1.053, 462.7, 27.5, 330, 104},
    {380, 800.1, 1.053, 461.2, 37.2, 277, 160},
    {460, 1460.1, 1.131, 631.9, 6.5, 706, 41},
    {460, 1460.1, 1.131, 534.6, 14.7, 526, 81},
    {460, 1460.1, 1.131, 482.2, 27.3, 404, 135},
    {460, 1460.1, 1.131, 477.3, 37.9, 340, 216},
});

TEST(DetailedRules, AgreeWithPlateTrials) {
  for (const PlateTrial& trial : plate_trials) {
    const PlateVerdict verdict = DetailedShell(trial.caliber_mm, trial.mass_kg)
                                     .strike({.thickness_mm = trial.thickness_mm,
                                              .obliquity_deg = trial.obliquity_deg,
                                              .armor = trial.armor});
    EXPECT_NEAR(verdict.limit_speed_mps / trial.limit_mps, 1,
                trial.armor == face_hardened ? 0.075 : 0.025)
        << trial.caliber_mm << " mm on " << trial.thickness_mm;
  }
}

TEST(DetailedRules, AgreeWithOkunsTables) {
  for (const OkunRow& row : okun_rows) {
    const DetailedShell shell(row.caliber_mm, row.mass_kg, row.face_limit_factor);
    const ShellModel model(shell.type, shell.rules);
    EXPECT_NEAR(thickest_beaten_mm(model, row.speed_mps, row.fall_deg, face_hardened) / row.belt_mm,
                1, 0.045);
    EXPECT_NEAR(thickest_beaten_mm(model, row.speed_mps, 90 - row.fall_deg) / row.deck_mm, 1, 0.14);
  }
}

TEST(DetailedRules, AShellTurnsLessTheMoreSpeedItHasToSpare) {
  const DetailedShell shell(406, 1225);
  Impact impact{.thickness_mm = 300, .obliquity_deg = 30, .armor = face_hardened};
  const double limit_mps = shell.strike(impact).limit_speed_mps;
  for (const auto& [ratio, turn_deg] : {std::pair{1.1, 15.2}, {2.0, 3.3}}) {
    impact.speed_mps = ratio * limit_mps;
    const PlateVerdict verdict = shell.strike(impact);
    EXPECT_NEAR(verdict.turn_deg, turn_deg, 0.05);
    EXPECT_NEAR(verdict.speed_out_mps,
                std::cos(radians(verdict.turn_deg)) * limit_mps * std::sqrt(ratio * ratio - 1),
                1e-9);
  }
}

TEST(DetailedRules, WithoutItsCapAShellFindsFaceHardenedPlateThicker) {
  const DetailedShell shell(406, 1225);
  for (const auto& [obliquity_deg, factor] : {std::pair{0.0, 1.3}, {27.5, 1.15}, {55.0, 1.0}}) {
    Impact capped{
        .thickness_mm = 300 * factor, .obliquity_deg = obliquity_deg, .armor = face_hardened};
    Impact bare = capped;
    bare.thickness_mm = 300;
    bare.has_lost_cap = true;
    EXPECT_NEAR(shell.strike(bare).limit_speed_mps, shell.strike(capped).limit_speed_mps, 1e-9);
  }
}

RC_GTEST_PROP(DetailedRules, NoPlateSpeedsAShellUpOrTurnsItPastTheNormal, (std::uint64_t seed)) {
  Random random(seed, Purpose::dud, {});
  const double caliber_mm = random.uniform(20, 800);
  const DetailedShell shell(caliber_mm, std::pow(caliber_mm / 1000, 3) * random.uniform(8e3, 3e4));
  for (int i = 0; i < 100; ++i) {
    const Impact impact{.thickness_mm = std::exp(random.uniform(-3, 7)),
                        .speed_mps = random.uniform(0, 3000),
                        .obliquity_deg = random.uniform(0, 90),
                        .armor = i % 2 == 0 ? face_hardened : homogeneous,
                        .has_lost_cap = i % 3 == 0};
    const PlateVerdict verdict = shell.strike(impact);
    RC_ASSERT(verdict.speed_out_mps >= 0 && verdict.speed_out_mps <= impact.speed_mps);
    RC_ASSERT(verdict.turn_deg >= 0 && verdict.turn_deg <= impact.obliquity_deg + 1e-9);
    RC_ASSERT((verdict.outcome == PlateOutcome::penetrated) ==
              (verdict.penetration_mm > impact.thickness_mm));
  }
}

}  // namespace
}  // namespace broadside
