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
#include "common/range.hpp"

// A strict TOML reader. Every error is an InputError with the file, the line, the cause and a fix.
//
//   const TomlTable file = read_toml(path, {"mass_kg", "arcade"});
//   const double mass_kg = file.at("mass_kg").number({0.01, 1e5});
//   if (const auto arcade = file.find("arcade")) read_arcade(arcade->table({"krupp"}));
//
// A table is opened with the list of its allowed keys, so that a misspelled key is reported as
// unknown rather than as missing.
namespace broadside {

using Names = std::vector<std::string_view>;

// A value that replaces a key's value in the file, such as one from an environment variable.
struct TomlOverride {
  enum class Kind {
    text,   // Plain text. A path is relative to the working directory.
    list,   // Strings separated by commas.
    plain,  // A number, true or false.
    value,  // Any TOML value, or else plain text.
  };

  std::string key;  // The full dotted name, such as "network.port".
  Kind kind = Kind::text;
  std::string written;
  std::string origin;  // Replaces the file and line in messages.
};

struct TomlDocument;
class TomlTable;

// One value in a parsed file. It keeps the document alive.
class TomlValue {
 public:
  double number(Range range) const;  // Never NaN or infinite. It may be written as a whole number.
  std::int64_t whole(std::int64_t min, std::int64_t max) const;
  bool boolean() const;
  const std::string& text() const;
  std::size_t choice(const Names& choices) const;  // Returns the index, ignoring case.
  std::filesystem::path path() const;              // Resolves it against its file's directory.
  Vec3 vec3(Range each) const;

  // Returns the value that is paired with the matching choice.
  template <class Meaning>
  Meaning choice(const std::vector<std::pair<std::string_view, Meaning>>& choices) const {
    Names names;
    for (const auto& [name, meaning] : choices) names.push_back(name);
    return choices[choice(names)].second;
  }

  std::vector<TomlValue> list(std::size_t count_min = 0, std::size_t count_max = SIZE_MAX) const;
  TomlTable table(const Names& keys) const;
  std::vector<TomlValue> entries() const;  // Lists a table with any keys, in file order.
  std::string json() const;                // Converts a table. Dates and times become strings.

  bool is_table() const;
  std::string_view key() const { return key_; }      // The key within its own table.
  const std::string& name() const { return name_; }  // The full name: "arcade.krupp".
  std::string place() const;                         // "file:line"

  // Throws an InputError at this value's place. The message should read "cause; fix".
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
  const void* node_;  // A toml::node, whose header is too heavy to include here.
  std::string_view key_;
  std::string name_;
};

// A table that holds no unknown key.
class TomlTable {
 public:
  std::optional<TomlValue> find(std::string_view key) const;
  TomlValue at(std::string_view key) const;  // Throws if the key is missing.

  // Each returns nothing if the key is not there.
  std::vector<TomlValue> list(std::string_view key, std::size_t count_max = SIZE_MAX) const;
  std::vector<TomlValue> entries(std::string_view key) const;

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

// Reads a file's root table. Besides `keys` it may have `format = 1`.
TomlTable read_toml(const std::filesystem::path& file, const Names& keys);

// Reads the file, if there is one, and then applies the overrides in order.
TomlTable read_toml(const std::optional<std::filesystem::path>& file,
                    const std::vector<TomlOverride>& overrides, const Names& keys);

// Quotes and escapes valid UTF-8 text, to be written to a TOML file.
std::string toml_string(std::string_view text);

// Formats a vector for a TOML file, with the fewest digits that read back as the same doubles.
std::string toml_vector(Vec3 v);

// Whether a file's root table has one of these keys. Other keys are not checked.
bool toml_has_any(const std::filesystem::path& file, const Names& keys);

}  // namespace broadside
