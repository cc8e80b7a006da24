#include "server/auth/token.hpp"

#include <cstdlib>

#include <gmock/gmock.h>

#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

constexpr const char* secret = "0123456789abcdef0123456789abcdef";
constexpr double now_s = 1000;

// Evaluates `expression` for each `line` with PyJWT, which is independent of our code.
std::vector<std::string> pyjwt(const std::string& expression,
                               const std::vector<std::string>& lines) {
  const test::ScratchDir dir;
  std::string input;
  for (const std::string& line : lines) input += line + "\n";
  dir.write("in", input);
  dir.write("run.py", "import json, jwt\nsecret = '" + std::string(secret) +
                          "'\nfor line in open('in', 'rb').read().splitlines():\n  print(" +
                          expression + ")\n");
  const std::string command =
      "cd '" + dir.path().string() + "' && " BROADSIDE_PYTHON " run.py >out";
  EXPECT_EQ(std::system(command.c_str()), 0);
  std::istringstream output(read_file(dir.path() / "out", 1 << 20));
  std::vector<std::string> results;
  for (std::string line; std::getline(output, line);) results.push_back(line);
  EXPECT_EQ(results.size(), lines.size());
  return results;
}

std::vector<std::string> signed_by_pyjwt(const std::vector<std::string>& payloads) {
  return pyjwt("jwt.api_jws.encode(line, secret, 'HS256', {'kid': 'any'})", payloads);
}

std::string with(const std::string& claims) { return R"({"sub":"p","exp":2000,)" + claims + "}"; }

std::string objection(const std::string& token, double at_s = now_s) {
  const auto verdict = verify_token(token, secret, at_s);
  return std::holds_alternative<BadToken>(verdict) ? std::get<BadToken>(verdict).cause : "";
}

TEST(Token, OneFromPyJwtGivesWhatItClaimsAndNoMore) {
  const Rights player{.spectate = false, .create_matches = false};
  const auto player_with = [&player](auto change) {
    Rights rights = player;
    change(rights);
    return rights;
  };
  const std::vector<std::pair<std::string, Rights>> cases{
      {R"("iss":"x","aud":null,"own":{"deep":[1]},"team":null,"rights":null)", player},
      {R"("role":"player","rights":["fly"])", player},
      {R"("role":"spectator")", {.play = false, .create_matches = false}},
      {R"("role":"director")", {.play = false, .direct = true}},
      {R"("rights":["spectate","create_matches"])", {}},
      {R"("match_id":4294967295)", player_with([](Rights& r) { r.match_id = 4294967295; })},
      {R"("match_key":"7")", player_with([](Rights& r) { r.match_key = "7"; })},
      {R"("team":2.0)", player_with([](Rights& r) { r.team = 2; })},
      {R"("ship_class":"cruiser")", player_with([](Rights& r) { r.ship_class = "cruiser"; })},
  };
  std::vector<std::string> payloads;
  payloads.reserve(cases.size());
  for (const auto& each : cases) payloads.push_back(with(R"("name":"T\u014dgō",)" + each.first));
  const std::vector<std::string> tokens = signed_by_pyjwt(payloads);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    ASSERT_EQ(objection(tokens.at(index)), "") << payloads[index];
    const TokenClaims verified =
        std::get<TokenClaims>(verify_token(tokens[index] + "\r\n", secret, now_s));
    EXPECT_EQ(verified.player, "p");
    EXPECT_EQ(verified.name, "Tōgō");
    EXPECT_TRUE(verified.rights == cases[index].second) << payloads[index];
  }
}

TEST(Token, OneThatHasAnAudienceIsAcceptedOnlyThere) {
  const std::vector<std::string> tokens = signed_by_pyjwt(
      {with(R"("iss":"x")"), with(R"("aud":"eu-1")"), with(R"("aud":["chat","eu-1"])"),
       with(R"("aud":"eu-10")"), with(R"("aud":[])"), with(R"("aud":"")")});
  const auto accepted_at = [&](std::string_view audience) {
    std::string verdicts;
    for (const std::string& token : tokens) {
      const auto verdict = verify_token(token, secret, now_s, {.audience = audience});
      verdicts += std::holds_alternative<TokenClaims>(verdict) ? 'y' : 'n';
    }
    return verdicts;
  };
  EXPECT_EQ(accepted_at("eu-1"), "yyynnn");
  EXPECT_EQ(accepted_at(""), "ynnnnn");
  EXPECT_THAT(objection(tokens.at(1)), HasSubstr("access.audience"));
}

TEST(Token, OneSignedWithAnEmptySecretIsRefusedWhenNoPreviousSecretIsSet) {
  EXPECT_THAT(objection(mint_token({"p", 2000}, "")), HasSubstr("signature"));
}

TEST(Token, PyJwtReadsOursAtEveryLengthOfPadding) {
  ClaimsToMint claims{"p", 1999.5, "spectator", {"play"}, "", 0, "k", 2, "cruiser"};
  std::vector<std::string> tokens;
  std::vector<std::string> expected;
  for (const std::string name : {"?>~", "?>~a", "?>~ab"}) {
    claims.name = name;
    tokens.push_back(mint_token(claims, secret));
    expected.push_back(R"({"exp": 2000, "match_key": "k", "name": ")" + name +
                       R"(", "rights": ["play"], "role": "spectator", "ship_class": "cruiser", )"
                       R"("sub": "p", "team": 2})");
  }
  EXPECT_EQ(pyjwt("json.dumps(jwt.decode(line, secret, ['HS256'], {'verify_exp': False}))", tokens),
            expected);
}

TEST(Token, AClaimThatIsMissingOrOfTheWrongKindIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"sub":"p"})", "\"exp\""},
      {R"({"exp":2000})", "\"sub\""},
      {R"({"exp":2000,"sub":""})", "\"sub\""},
      {R"({"exp":2000,"sub":7})", "\"sub\""},
      {R"({"sub":"p","exp":"2000"})", "\"exp\""},
      {R"({"sub":"p","exp":1800000000000})", "seconds since"},
      {with(R"("aud":["y",1])"), "\"aud\" must be"},
      {with(R"("nbf":true)"), "\"nbf\""},
      {with(R"("role":"admiral")"), "\"role\""},
      {with(R"("rights":"spectate")"), "\"rights\""},
      {with(R"("rights":[1])"), "\"rights\""},
      {with(R"("name":"admiral\n")"), "\"name\""},
      {with(R"("name":")" + std::string(65, 'n') + "\""), "\"name\""},
      {with(R"("match_key":"")"), "\"match_key\""},
      {with(R"("match_id":0)"), "\"match_id\""},
      {with(R"("match_id":4294967297)"), "\"match_id\""},
      {with(R"("match_id":[1])"), "\"match_id\""},
      {with(R"("match_id":1,"match_key":"k")"), "\"match_key\""},
      {with(R"("team":3)"), "\"team\""},
      {with(R"("team":1.5)"), "\"team\""},
      {with(R"("ship_class":{})"), "\"ship_class\""},
      {with(R"("own":")" + std::string(3000, '.') + "\""), "3072 bytes"},
      {"[]", "payload"},
      {"{\"sub\":\"\xff\"}", "payload"},
  };
  std::vector<std::string> payloads;
  payloads.reserve(cases.size());
  for (const auto& each : cases) payloads.push_back(each.first);
  const std::vector<std::string> tokens = signed_by_pyjwt(payloads);
  for (std::size_t index = 0; index < cases.size(); ++index) {
    EXPECT_THAT(objection(tokens.at(index)),
                AllOf(HasSubstr(cases[index].second), Not(HasSubstr("admiral"))))
        << payloads[index];
  }
}

TEST(Token, ItIsGoodFromItsStartToItsEndWithLeeway) {
  const std::string token = signed_by_pyjwt({with(R"("nbf":1000)")}).at(0);
  EXPECT_THAT(objection(token, 994.9), HasSubstr("not valid yet"));
  EXPECT_EQ(objection(token, 995), "");
  EXPECT_EQ(objection(token, 2004.9), "");
  EXPECT_THAT(objection(token, 2005), HasSubstr("expired"));
}

TEST(Token, OnlyHs256WithOurSecretWillDo) {
  const std::vector<std::string> tokens =
      pyjwt("jwt.encode({'sub': 'p', 'exp': 2000}, *eval(line))",
            {"None, 'none'", "secret, 'HS512'", "secret + 'x', 'HS256'",
             "secret, 'HS256', {'crit': ['b64']}"});
  for (int index = 0; index < 3; ++index) {
    EXPECT_THAT(objection(tokens.at(index)), HasSubstr("signature"));
  }
  EXPECT_THAT(objection(tokens.at(3)), HasSubstr("crit"));
  EXPECT_THAT(objection(""), HasSubstr("needs a join token"));
}

TEST(Token, OneWithAFlippedBitOrCutShortIsRefused) {
  const std::string token = mint_token({"p", 2000}, secret);
  ASSERT_EQ(objection(token), "");
  for (std::size_t bit = 0; bit < 8 * token.size(); ++bit) {
    std::string changed = token;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
    EXPECT_NE(objection(changed), "") << changed;
    EXPECT_NE(objection(token.substr(0, bit / 8)), "");
  }
}

TEST(Token, NoneIsMintedThatWouldBeRefused) {
  EXPECT_THROW(mint_token({"", 2000}, secret), InputError);
  EXPECT_THROW(mint_token({"\xff", 2000}, secret), InputError);
  EXPECT_THROW(mint_token({"p", 2000, "player", {"fly"}}, secret), InputError);
}

TEST(Secret, IsTheSameHoweverItWasSaved) {
  const test::ScratchDir dir;
  const std::string bare = secret;
  std::string utf16 = "\xFF\xFE";
  for (const char letter : bare + "\r\n") utf16 += {letter, '\0'};
  for (const std::string& bytes : {bare, bare + "\n", "\xEF\xBB\xBF" + bare + "\r\n\r\n", utf16}) {
    EXPECT_EQ(read_secret(dir.write("secret", bytes)), bare);
  }
  const std::string binary = std::string(" \0\r\xff", 4) + bare + " ";
  EXPECT_EQ(read_secret(dir.write("secret", binary)), binary);
  EXPECT_THAT([&] { read_secret(dir.write("secret", bare.substr(1) + "\n")); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("31 bytes"), HasSubstr("openssl rand"),
                                              Not(HasSubstr("abcdef")))));
}

TEST(Secret, ComesFromTheEnvironmentUnlessAFileIsGiven) {
  const test::ScratchDir dir;
  setenv(secret_variable, "", 1);
  EXPECT_THAT([] { read_secret({}); }, ThrowsMessage<InputError>(HasSubstr(secret_variable)));
  EXPECT_EQ(read_secret(dir.write("secret", secret)), secret);
  setenv(secret_variable, (std::string(secret) + "\n").c_str(), 1);
  EXPECT_EQ(read_secret({}), secret);
  unsetenv(secret_variable);
  EXPECT_EQ(read_secret({}), std::nullopt);
}

}  // namespace
}  // namespace broadside
