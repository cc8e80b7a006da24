#include "server/content/toml/toml_table.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "ballistics/random.hpp"
#include "server/content/toml/toml_text.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using testing::HasSubstr;

class Toml : public testing::Test {
 protected:
  TomlTable read(std::string_view text) const {
    // Some file systems wait for the disk when a file is overwritten, and not when it is new.
    std::filesystem::remove(dir.path() / "a.toml");
    return read_toml(dir.write("a.toml", text), {"mass_kg", "x", "extra"});
  }

  std::string refusal(std::string_view text) const {
    return refusal_of([&] { read(text).at("mass_kg").number({1, 100}); });
  }

  ScratchDir dir;
};

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

TEST_F(Toml, WholeNumbersAndDecimalsStandForEachOther) {
  EXPECT_EQ(read("x = 3").at("x").number({0, 3}), 3.0);
  EXPECT_EQ(read("x = 3.0").at("x").whole(3, 4), 3);
  EXPECT_EQ(read("x = 9007199254740993").at("x").whole(0, INT64_MAX), 9007199254740993);
  for (const char* text : {"x = 3.5", "x = 1e300", "x = nan", "x = true", "x = 5"}) {
    EXPECT_THAT(refusal_of([&] { read(text).at("x").whole(0, 4); }),
                HasSubstr("give a whole number from 0 to 4"));
  }
}

TEST_F(Toml, AMistakeIsToldWithItsLineCauseAndCure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nmass_kg = -5", "a.toml:2: mass_kg cannot be -5; give a number from 1 to 100"},
      {"mass_kg = nan", "a.toml:1: mass_kg cannot be nan; give a number"},
      {"mass_kg = inf", "cannot be inf"},
      {"mass_kg = '5'", "cannot be the text \"5\"; give a number from 1 to 100, without quotes"},
      {"x = 1", "a.toml:1: the file has no mass_kg; add the line"},
      {"x = 1\nmas_kg = 5", "a.toml:2: unknown key \"mas_kg\"; did you mean \"mass_kg\"?"},
      {"mass = 5", "did you mean \"mass_kg\"?"},
      {"MASS-KG = 5", "did you mean \"mass_kg\"?"},
      {"color = 5", R"(use "mass_kg", "x", "extra" or "format")"},
      {"\"\\u001b[2J\" = 5", "unknown key \"\\x1b[2J\""},
      {"format = 2\nnew_key = 1", "a.toml:1: format cannot be 2; give 1, or use a newer Broadside"},
      {"x = 1\nmass_kg = 2,5", "a.toml:2: this is not valid TOML"},
      {"mass_kg = 2,5", "with no unit, comma or space, in `mass_kg = 2,5`"},
      {"x = “ap”", "use straight quotes"},
      {"x\u00a0= 1", "replace the no-break spaces"},
      {"```toml\nx = 1\n```", "delete the code fence"},
      {"x = ap", "put text in double quotes"},
      {R"(x = "c:\ships")", "forward slashes"},
      {"x = 1\nx = 2", "give it only once"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal(text), HasSubstr(message)) << text;
}

TEST_F(Toml, ReadsAFileAsWindowsSavesIt) {
  const TomlTable table = read(
      "\xef\xbb\xbf"
      "format = 1\r\n# 45\xb0\r\nx = 'sub\\hull.obj'\r\n");
  EXPECT_EQ(table.at("x").path(), dir.path() / "sub/hull.obj");
}

TEST_F(Toml, EntriesComeInTheOrderOfTheFile) {
  const TomlTable table = read("[x]\nzulu = 1\nalpha = 2\n[x.mike]");
  std::vector<std::string> names;
  for (const TomlValue& entry : table.at("x").entries()) names.push_back(entry.name());
  EXPECT_THAT(names, testing::ElementsAre("x.zulu", "x.alpha", "x.mike"));
}

TEST_F(Toml, NestingIsAllowedUpToTheLimitAndNoDeeper) {
  const auto lists = [](std::size_t n) { return "x = " + repeated("[", n) + repeated("]", n); };
  const auto dotted = [](std::size_t n) { return "x" + repeated(".a", n) + " = 1"; };
  const auto header = [](std::size_t n) { return "[x" + repeated(".'a'", n - 1) + "]"; };
  const auto mixed = [&](std::size_t n) { return header(16) + '\n' + lists(n - 16); };
  for (const std::size_t depth : {33, 200'000}) {
    for (const std::string& text : {lists(depth), dotted(depth), header(depth), mixed(depth)}) {
      EXPECT_THAT(refusal(text), HasSubstr("deeper than the limit of 32"));
    }
  }
  for (const std::string& text : {lists(32), dotted(32), header(32), mixed(32)}) {
    EXPECT_TRUE(read(text).find("x"));
  }
}

TEST_F(Toml, StringsAndCommentsAreNotNesting) {
  const std::string deep = repeated("[{.", 50);
  const std::string text = "# it's " + deep + "\nx = [\"\\\"" + deep + "\", '" + deep +
                           "\\', \"\"\"\n\"" + deep + "\"\"\"\", '''" + deep + "''''']\n";
  EXPECT_EQ(read(text).at("x").list().size(), 4);
  EXPECT_THAT(refusal(text + "extra = " + deep),
              HasSubstr("a.toml:4: tables and lists are nested"));
}

TEST_F(Toml, AStrayByteMattersOnlyOutsideComments) {
  EXPECT_EQ(read("# it's 45\xb0\nx = 'a # é' # \"\xff").at("x").text(), "a # é");
  for (const char* line : {"x = 'G\xfcrtel'", "x = '# G\xfcrtel'", "\"G\xfcrtel\" = 1"}) {
    EXPECT_THAT(refusal(std::string("# \xb0\n") + line),
                HasSubstr("a.toml:2: the byte \\xfc is not valid UTF-8; save the file as UTF-8"));
  }
}

TEST_F(Toml, AWrittenStringReadsBackTheSame) {
  std::string text = "'é 大和 🚢\u0085\u2028\"\\";
  for (int code = 0; code < 128; ++code) text += static_cast<char>(code);
  EXPECT_EQ(read("x = " + toml_string(text)).at("x").text(), text);
}

TEST_F(Toml, AFileOverTheLimitIsRefused) {
  const std::filesystem::path file = dir.write("big.toml", "");
  std::filesystem::resize_file(file, toml_bytes_max + 1);
  EXPECT_THAT(refusal_of([&] { read_toml(file, {}); }), HasSubstr("the limit is 1000000"));
}

TEST_F(Toml, ATableBecomesJson) {
  const TomlTable table = read(R"([extra]
a = [1, 0.1, true, 1e300, 0xff]
b = "é \"\n\u0001\t\\"
c = { day = 1944-10-25 })");
  EXPECT_EQ(table.at("extra").json(),
            R"({"a":[1,0.1,true,1e+300,255],"b":"é \"\n\u0001\t\\","c":{"day":"1944-10-25"}})");
  EXPECT_THAT(refusal_of([&] { read("[extra]\na = [{ b = nan }]").at("extra").json(); }),
              HasSubstr("a.toml:2: extra.a[1].b cannot be nan"));
}

TEST_F(Toml, DamagedTextIsReadOrRefusedWithItsPlace) {
  const std::string sound =
      "mass_kg = 1_0.5e0\n[[x]]\na.'b' = [0x1, \"\\u00e9\", 1944-10-25T06:59:00Z]\n"
      "[extra.c]\nd = { e = '''f''', g = -inf } # h\n";
  const std::vector<std::string> pieces{"[", "]",  "{",      "}",      "\"",     "'",  "=",    ".",
                                        ",", "\n", "\\",     "#",      " ",      "-",  "+",    ":",
                                        "0", "é",  "\u00a0", "\u2028", "\u3000", "船", "\x7f", ""};
  for (std::uint64_t seed = 0; seed < 5000; ++seed) {
    Random random(seed, Purpose::bot, {});
    std::string text = sound;
    for (int edit = 0; edit < 2; ++edit) {
      const std::size_t at = random.bits() % text.size();
      const std::size_t removed = random.bits() % 3;
      text.replace(at, removed, pieces[random.bits() % pieces.size()]);
    }
    if (seed % 4 == 0) text.resize(random.bits() % text.size());
    const std::string message = refusal(text);
    ASSERT_TRUE(message == nothing_refused || message.find("a.toml:") != message.npos) << seed;
  }
}

}  // namespace
}  // namespace broadside::test
