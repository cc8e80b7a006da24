#include "common/text.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <sys/stat.h>

#include "common/read_file.hpp"
#include "tests/server/content/fixtures.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

std::string decoded(const std::string& bytes) { return decode_text(bytes, "ship.toml"); }

TEST(Text, OnlyWellFormedUtf8IsValid) {
  for (const char* good : {"", "belt", "Gürtel", "大和", "🚢", "\xf4\x8f\xbf\xbf"}) {
    EXPECT_TRUE(is_valid_utf8(good)) << good;
  }
  for (const char* bad : {"\x80", "\xc3", "\xc3(", "\xc0\x80", "\xe0\x9f\xbf", "\xed\xa0\x80",
                          "\xf4\x90\x80\x80", "\xf8\x88\x80\x80\x80"}) {
    EXPECT_FALSE(is_valid_utf8(bad)) << printable(bad);
  }
}

TEST(Text, PrintableEscapesControlCharactersAndInvalidBytes) {
  EXPECT_EQ(printable("a\nb\x1b[2J\0\xff\u009b\u2028 大和"s),
            R"(a\nb\x1b[2J\x00\xff\u009b\u2028 大和)");
}

RC_GTEST_PROP(Text, PrintableGivesValidUtf8AndIsIdempotent, (const std::string& bytes)) {
  const std::string shown = printable(bytes);
  RC_ASSERT(is_valid_utf8(shown));
  RC_ASSERT(printable(shown) == shown);
}

TEST(Text, ALongWordIsCutBetweenCharacters) {
  EXPECT_EQ(in_quotes(std::string(79, 'a') + "大和"), '"' + std::string(79, 'a') + "大...\"");
}

TEST(ReadText, EveryWayOfSavingGivesTheSameText) {
  const std::string clean = "name = \"Gürtel €\"\n\nmm = 307\n";
  const std::u16string wide = u"name = \"Gürtel €\"\r\n\r\nmm = 307\r\n";
  for (const std::string& saved :
       {clean, "\xef\xbb\xbf" + clean, "name = \"Gürtel €\"\r\rmm = 307\r"s,

        utf16(u"\ufeff" + wide, false), utf16(u"\ufeff" + wide, true)}) {
    EXPECT_EQ(decoded(saved), clean) << printable(saved);
  }
  EXPECT_EQ(decoded(utf16(u"\ufeff大和🚢", false)), "大和🚢");
  EXPECT_EQ(decoded(""), "");
}

TEST(ReadText, NoEncodingIsGuessed) {
  EXPECT_EQ(decoded("# 19\xb0\nGürtel"), "# 19\xb0\nGürtel");
  for (const bool big_endian : {false, true}) {
    EXPECT_THAT(
        refusal_of([&] { decoded(utf16(u"mm = 307", big_endian)); }),
        AllOf(HasSubstr("UTF-16 without a byte-order mark"), HasSubstr("save it as UTF-8")));
  }
}

TEST(ReadText, RefusesWhatIsNotWholeText) {
  EXPECT_THAT(refusal_of([] { decoded("\xff\xfeo\0k"s); }), HasSubstr("cut off"));
  EXPECT_THAT(refusal_of([] { decoded("\xff\xfe\0\xdco\0"s); }), HasSubstr("damaged"));
  EXPECT_THAT(refusal_of([] { decoded("belt = 307\n\0\0\0\0"s); }), HasSubstr("zero bytes"));
}

TEST(ReadFile, TakesAFileUpToTheLimit) {
  const ScratchDir dir;
  const auto file = dir.write("five", "a\0\r\nb"s);
  EXPECT_EQ(read_file(file, 5), "a\0\r\nb"s);
  EXPECT_THAT(refusal_of([&] { read_file(file, 4); }),
              AllOf(HasSubstr("five: "), HasSubstr("the limit is 4")));
}

TEST(ReadFile, RefusesWhatIsNotAFile) {
  const ScratchDir dir;
  ASSERT_EQ(mkfifo((dir.path() / "fifo").c_str(), 0600), 0);
  const auto refusal = [](const std::filesystem::path& file) {
    return refusal_of([&] { read_file(file, 100); });
  };
  EXPECT_THAT(refusal(dir.path() / "fifo"), HasSubstr("is a pipe"));
  EXPECT_THAT(refusal(dir.path()), HasSubstr("is a directory"));
  EXPECT_THAT(refusal(dir.path() / "a\nb"), HasSubstr("a\\nb: no such file"));
}

}  // namespace
}  // namespace broadside::test
