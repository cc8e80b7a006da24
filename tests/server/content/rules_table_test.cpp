#include "server/content/rules_table.hpp"

#include <gmock/gmock.h>

#include "common/read_file.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

Rules rules_of(std::string_view toml) {
  const ScratchDir dir;
  return read_rules(read_toml(dir.write("a.toml", toml), {"rules", "constants"}));
}

TEST(RulesTable, ConstantsReplaceThoseOfTheChosenRulesetAndLeaveTheRest) {
  const Rules rules = rules_of(
      "rules = 'historical'\n[constants]\ngravity_mps2 = 1.62\nfragments = 3\nthompson_slope = 7");
  EXPECT_EQ(rules.ruleset->name, "historical");
  EXPECT_EQ(rules.atmosphere.gravity_mps2, 1.62);
  EXPECT_EQ(rules.atmosphere.tropopause_m, 11000);
  EXPECT_EQ(rules.fragments, 3);
  EXPECT_EQ(rules.ricochets_max, 8);
  EXPECT_THAT(rules.ruleset_constants, testing::ElementsAre(7, 0.45, 2000, 40000, 0.024056, 45));
}

TEST(RulesTable, EveryConstantHasAKeyAndTheManualNamesIt) {
  std::string manual;
  for (const char* page : {"rules", "detailed", "ships", "equipment", "matches"}) {
    manual += read_text_file(std::string(DOCS_DIR "/") + page + ".md", 1 << 20);
  }
  for (const Ruleset* ruleset : rulesets()) {
    const Names names = constant_names(*ruleset);
    for (const std::string_view name : names)
      EXPECT_THAT(manual, HasSubstr("`" + std::string(name) + "`"));
    // Apart from the ruleset and its own constants, Rules holds only doubles.
    const std::size_t shared =
        (sizeof(Rules) - sizeof(void*) - sizeof(std::vector<double>)) / sizeof(double);
    EXPECT_EQ(names.size(), shared + ruleset->constant_keys.size());
  }
}

TEST(RulesTable, AMistakeIsToldWithItsLineCauseAndCure) {
  const auto refusal = [](std::string_view toml) { return refusal_of([&] { rules_of(toml); }); };
  EXPECT_THAT(
      refusal("[constants]\novermach_ratio = 1"),
      testing::AllOf(HasSubstr("a.toml:2:"), HasSubstr("did you mean \"overmatch_ratio\"?")));
  EXPECT_THAT(refusal("[constants]\nricochet_speed_share = 1.1"), HasSubstr("from 0 to 1"));
  EXPECT_THAT(refusal("[constants]\nfragments = 2.5"), HasSubstr("whole number"));
  EXPECT_THAT(refusal("[constants]\nthompson_slope = 7"), HasSubstr("thompson_slope"));
}

}  // namespace
}  // namespace broadside::test
