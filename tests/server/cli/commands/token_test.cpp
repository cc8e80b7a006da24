#include "server/auth/token.hpp"

#include <ctime>

#include "tests/server/cli/program.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view secret = "0123456789abcdef0123456789abcdef";

using TokenCommand = Program;

TEST_F(TokenCommand, PrintsATokenWithWhatWasAskedFor) {
  dir.write("secret", std::string(secret) + "\r\n");
  const auto start_s = static_cast<double>(std::time(nullptr));
  const std::string token =
      lines(
          "token --secret-file secret --player p --name Ann --seconds 1000 --team 2 "
          "--rights 'spectate, direct' --match-key 7 --ship-class cruiser --audience eu-1")
          .at(0);
  const TokenClaims verified =
      std::get<TokenClaims>(verify_token(token, secret, start_s + 1000, {.audience = "eu-1"}));
  EXPECT_TRUE(std::holds_alternative<BadToken>(verify_token(token, secret, start_s)));
  EXPECT_EQ(verified.player, "p");
  EXPECT_EQ(verified.name, "Ann");
  EXPECT_TRUE((verified.rights == Rights{.create_matches = false,
                                         .direct = true,
                                         .match_key = "7",
                                         .team = 2,
                                         .ship_class = "cruiser"}));
  EXPECT_TRUE(std::holds_alternative<BadToken>(
      verify_token(token, secret, start_s + 2000, {.audience = "eu-1"})));
}

TEST_F(TokenCommand, AWrongCallIsExplained) {
  unsetenv(secret_variable);
  dir.write("secret", secret);
  dir.write("short", "hunter2");
  for (const auto& [words, hint] :
       {std::pair{"--secret-file secret", "--player"},
        {"--player p", "BROADSIDE_SECRET"},
        {"--player p --secret-file short", "openssl rand"},
        {"--player p --secret-file secret --rights fly", "create_matches"},
        {"--player p --secret-file secret --match-id 1 --match-key k", "--match-id"}}) {
    const Result result = call(std::string("token ") + words);
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.messages, HasSubstr(hint));
  }
}

}  // namespace
}  // namespace broadside::test
