#include <gmock/gmock.h>

#include "server/content/library.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::test {
namespace {

class ShellSheet : public testing::Test {
 protected:
  // Commas in the header become the separator.
  static std::string header(char separator) {
    std::string text =
        "Name,Kind,Caliber "
        "mm,mass_kg,muzzle_speed_mps,damage,fuze_delay_s,fuze_threshold_mm,fire_chance\r\n";
    std::ranges::replace(text, ',', separator);
    return text;
  }

  std::vector<ShellType> load(const std::string& text) const {
    Library library({});
    library.add_shells(folder.write("Guns.CSV", text).string());
    return library.catalog().shell_types;
  }

  ScratchDir folder;
};

TEST_F(ShellSheet, GivesTheSameShellInEachLocale) {
  for (const std::string& text :
       {header(',') + "Mk 8,ap,406,1225,762,13500,0.033,68,0.07",
        "\xef\xbb\xbf" + header(',') +
            "\"Mk 8\",AP,406,\"1,225\",762,\"13,500.00\",0.033,68,7%,,\r\n",
        "sep=;\nGesch\xfctze;;\n;;;\n" + header(';') +
            "\nHeavy;;\nMk 8;ap;406;1.225;762;13.500;0,033;68;7 %\n;;\n",
        header(';') + "Mk 8;ap;406;1\u202f225;762;13\u00a0500,0;3,3E-02;68;0,07\n" + header(';'),
        header('\t') + "Mk 8\tap\t406\t1\u2019225\t762\t13'500\t.033\t 68 \t0.07\n",
        header(',') + "Mk 8,ap,406,1.225,762,13500,\"0,033\",68,\"0,07\"\n"}) {
    const std::vector<ShellType> shells = load(text);
    ASSERT_EQ(shells.size(), 1U) << text;
    const ShellType& shell = shells[0];
    EXPECT_EQ(std::tie(shell.name, shell.mass_kg, shell.damage, shell.fuze_delay_s,
                       shell.fuze_threshold_mm, shell.fire_chance),
              std::make_tuple("Mk 8", 1225, 13500, 0.033, 68, 0.07))
        << text;
  }
}

TEST_F(ShellSheet, WhatIsAmbiguousOrWrongIsRefusedWithItsRow) {
  const std::string row = "a,ap,406,1225,762,13500,0.033,68,0\n";
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {header(';') + "\na;ap;406;1.225;762;13500;0;68;0",
            ":3: mass_kg is \"1.225\", which may be 1.225 or 1225"},
           {header(',') + "a,ap,406,1225,762,13500,0,033,68,1", ":2: \"1\" is in column 10"},
           {header(',') + row + "A" + row.substr(1), ":3: an earlier row"},
           {header(',') + row + "\"b,ap\nc,ap\n", ":3: a quote is never closed"},
           {header(',') + "\xe9" + row, "save the file as CSV UTF-8"},
           {header(',') + row.substr(1), ":2: the name cannot be"},
           {header(',') + "a,ap,406,,762,13500,0.033,68,0", ":2: mass_kg"},
           {header(',') + "a,ap,406,#REF!,762,13500,0.033,68,0", ":2: mass_kg cannot be"},
           {header(','), "no row below the header"},
           {"shell,mass\na,1", "no row has the headings"}}) {
    const std::string& given = text;
    EXPECT_THAT([&] { load(given); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(words)));
  }
}

TEST_F(ShellSheet, ItsRowsHaveNamesInAContentDirectoryAndPathsAnywhere) {
  const auto sheet =
      folder.write("shells/guns.csv", header(',') +
                                          "iowa_ap,ap,406,1000,762,1,0,68,0\nmk.2,ap,406,900,762,1,"
                                          "0,68,0\nown,ap,406,800,762,1,0,68,0");
  folder.write("shells/own.toml",
               "kind = 'he'\ncaliber_mm = 100\nmass_kg = 15\nmuzzle_speed_mps = 800\ndamage = "
               "1\npenetration_mm = 9");
  std::vector<std::string> warnings;
  Library library({.content_dir = folder.path(),
                   .overrides = {"mk.2.damage=5"},
                   .on_warning = [&](const std::string& warning) { warnings.push_back(warning); }});
  const auto shell = [&](const std::string& name) {
    const std::uint32_t index = library.add_shell(name);
    return library.catalog().shell_types[index];
  };
  EXPECT_EQ(shell("IOWA_AP").mass_kg, 1000);
  EXPECT_EQ(shell("mk.2").damage, 5);
  EXPECT_EQ(shell("own").mass_kg, 15);
  EXPECT_EQ(shell((sheet / "own").string()).mass_kg, 800);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("own.toml")));
}

}  // namespace
}  // namespace broadside::test
