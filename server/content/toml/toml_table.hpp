#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ballistics/vec3.hpp"

// A strict reader of TOML. Whatever it refuses, it throws InputError with the file, the line, the
// cause and the cure.
//
//   const TomlTable file = read_toml(path, {"mass_kg", "arcade"});
//   const double mass_kg = file.at("mass_kg").number({0.01, 1e5});
//   if (const auto arcade = file.find("arcade")) read_arcade(arcade->table({"krupp"}));
//
// A table is opened with all the keys that it may have, so a misspelt key is reported as such
// before anything can find it missing.
namespace broadside {

// Both ends are allowed.
struct Range {
  double min;
  double max;
};

using Names = std::vector<std::string_view>;

// A value from outside a file, such as a variable of the environment, that takes a key's place.
struct TomlOverride {
  enum class Kind {
    text,   // As it stands. A path is relative to the working directory.
    list,   // Of texts, with commas between them.
    plain,  // A number, true or false.
  };

  std::string key;  // With its tables: "network.port".
  Kind kind = Kind::text;
  std::string written;
  std::string origin;  // It stands in messages where a file and line would.
};

struct TomlDocument;
class TomlTable;

// One value in a file, which it keeps alive.
class TomlValue {
 public:
  double number(Range range) const;  // Never NaN or infinite. It may be written as a whole number.
  std::int64_t whole(std::int64_t min, std::int64_t max) const;
  bool boolean() const;
  const std::string& text() const;
  std::size_t choice(const Names& choices) const;  // Its index among them, in any case.
  std::filesystem::path path() const;              // Written relative to its file.
  Vec3 vec3(Range each) const;

  // The meaning of the one that it is.
  template <class Meaning>
  Meaning choice(const std::vector<std::pair<std::string_view, Meaning>>& choices) const {
    Names names;
    for (const auto& [name, meaning] : choices) names.push_back(name);
    return choices[choice(names)].second;
  }

  std::vector<TomlValue> list() const;
  std::vector<TomlValue> list(std::size_t count_min, std::size_t count_max) const;
  TomlTable table(const Names& keys) const;
  std::vector<TomlValue> entries() const;  // Of a table whose keys are the user's, in file order.
  std::string json() const;                // Of a table. Dates and times become strings.

  bool is_table() const;
  std::string_view key() const { return key_; }      // In its own table.
  const std::string& name() const { return name_; }  // In messages: "arcade.krupp".
  std::string place() const;                         // "file:line"

  // The message should read "the cause; the cure".
  [[noreturn]] void refuse(std::string_view message) const;

 private:
  friend class TomlTable;
  friend TomlTable read_toml(const std::optional<std::filesystem::path>& file,
                             const std::vector<TomlOverride>& overrides, const Names& keys);

  TomlValue(std::shared_ptr<const TomlDocument> document, const void* node, std::string_view key,
            std::string name);

  TomlValue child(std::string_view key, const void* node) const;
  std::string any_json() const;
  [[noreturn]] void refuse_as_not(std::string_view wanted) const;

  std::shared_ptr<const TomlDocument> document_;
  const void* node_;  // The parser's own, whose headers are too heavy to include here.
  std::string_view key_;
  std::string name_;
};

// A table that holds no unknown key.
class TomlTable {
 public:
  std::optional<TomlValue> find(std::string_view key) const;
  TomlValue at(std::string_view key) const;  // Refuses a table without it.

  // Each leaves `value` as it is if the key is not there.
  void read(std::string_view key, Range range, double& value) const;
  void read(std::string_view key, Range range, std::optional<double>& value) const;
  void read(std::string_view key, Range each, Vec3& value) const;

  [[noreturn]] void refuse(std::string_view message) const { value_.refuse(message); }

 private:
  friend class TomlValue;
  explicit TomlTable(TomlValue value) : value_(std::move(value)) {}

  TomlValue value_;
};

// A file's top table. Besides `keys` it may state `format = 1`.
TomlTable read_toml(const std::filesystem::path& file, const Names& keys);

// The same, with each override laid over the file, if there is one, and over those before it.
TomlTable read_toml(const std::optional<std::filesystem::path>& file,
                    const std::vector<TomlOverride>& overrides, const Names& keys);

// Whether a file's top table has one of these keys, whatever else it holds.
bool toml_has_any(const std::filesystem::path& file, const Names& keys);

}  // namespace broadside
