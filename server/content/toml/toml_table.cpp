#include "server/content/toml/toml_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "broadside/input_error.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"
#include "server/content/suggest.hpp"
#include "server/content/toml/toml_text.hpp"

namespace broadside {

struct TomlDocument {
  std::filesystem::path file;
  toml::table root;
  std::map<const toml::node*, std::string> origins;  // The origin of each override's nodes.
};

namespace {

constexpr std::int64_t newest_format = 1;

// Up to here a double holds every whole number.
constexpr double exact_whole_max = 0x1p53;

const toml::node& as_node(const void* node) { return *static_cast<const toml::node*>(node); }

std::string place_in(const std::filesystem::path& file, std::size_t line) {
  return fmt::format("{}:{}", printable(file.string()), std::max<std::size_t>(line, 1));
}

[[noreturn]] void refuse_depth(const std::filesystem::path& file, std::size_t line) {
  throw InputError(
      fmt::format("{}: tables and lists are nested deeper than the limit of {}; flatten them",
                  place_in(file, line), toml_depth_max));
}

// Brackets and dotted keys that are each within the depth limit can still exceed it together.
void check_depth(const std::filesystem::path& file, const toml::node& node, std::size_t depth) {
  if (node.is_value()) return;
  if (depth > toml_depth_max) refuse_depth(file, node.source().begin.line);
  if (const toml::table* table = node.as_table()) {
    for (const auto& [key, child] : *table) check_depth(file, child, depth + 1);
  } else {
    for (const toml::node& child : *node.as_array()) check_depth(file, child, depth + 1);
  }
}

toml::table parse(const std::filesystem::path& file) {
  const std::string original = read_text_file(file, toml_bytes_max);
  const std::string text = with_comments_blanked(original);
  const auto line_at = [&](std::size_t offset) -> std::size_t {
    return 1 + std::ranges::count(std::string_view(text).substr(0, offset), '\n');
  };
  if (const std::size_t at = find_invalid_utf8(text); at != text.npos) {
    throw InputError(fmt::format("{}: the byte {} is not valid UTF-8; save the file as UTF-8",
                                 place_in(file, line_at(at)), printable(text.substr(at, 1))));
  }
  if (const std::size_t at = find_too_deep(text); at != text.npos) refuse_depth(file, line_at(at));
  try {
    toml::table root = toml::parse(text);
    check_depth(file, root, 0);
    return root;
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string_view cause = error.description();
    const bool twice = cause.find("cannot redefine") != cause.npos;
    throw InputError(fmt::format("{}: this is not valid TOML ({}); {}", place_in(file, line),
                                 printable(cause),
                                 twice ? "give it only once" : syntax_hint(original, line)));
  }
}

std::string describe(const toml::node& node) {
  if (const auto* text = node.as_string()) return "the text " + in_quotes(text->get());
  if (const auto* whole = node.as_integer()) return fmt::to_string(whole->get());
  if (const auto* decimal = node.as_floating_point()) return fmt::to_string(decimal->get());
  if (const auto* flag = node.as_boolean()) return fmt::to_string(flag->get());
  if (const auto* list = node.as_array()) return fmt::format("a list of {}", list->size());
  return node.is_table() ? "a table" : "a date or time";
}

// Returns the key in TOML syntax, with quotes if it needs them.
std::string spelled(std::string_view key) {
  constexpr std::string_view bare =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  const std::string quoted = in_quotes(key);
  const bool needs_quotes = key.empty() || quoted.find_first_not_of(bare, 1) != key.size() + 1;
  return needs_quotes ? quoted : std::string(key);
}

std::string scalar_json(const toml::node& node) {
  std::ostringstream text;
  text << toml::json_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

// Anything but a number or a boolean is stored as text, which the key's reader then refuses.
toml::node& put_plain(toml::table& table, std::string_view key, std::string_view written) {
  const auto put = [&](auto value) -> toml::node& {
    return table.insert_or_assign(key, value).first->second;
  };
  if (const auto whole = parse_number<std::int64_t>(written)) return put(*whole);
  if (const auto decimal = parse_number<double>(written)) return put(*decimal);
  if (equals_ignoring_case(written, "true")) return put(true);
  if (equals_ignoring_case(written, "false")) return put(false);
  return put(std::string(written));
}

std::optional<toml::table> parse_value(std::string_view written) try {
  if (find_too_deep(written) != written.npos) return std::nullopt;
  toml::table parsed = toml::parse(fmt::format("value = {}", written));
  return parsed.size() == 1 ? std::optional(std::move(parsed)) : std::nullopt;
} catch (const toml::parse_error&) {
  return std::nullopt;
}

void set_origin(const toml::node& node, const std::string& origin, TomlDocument& document) {
  document.origins[&node] = origin;
  if (const toml::array* items = node.as_array()) {
    for (const toml::node& item : *items) set_origin(item, origin, document);
  } else if (const toml::table* table = node.as_table()) {
    for (const auto& [key, child] : *table) set_origin(child, origin, document);
  }
}

toml::node& put(toml::table& table, std::string_view key, const TomlOverride& given) {
  const std::string_view written = trimmed(given.written);
  if (given.kind == TomlOverride::Kind::plain) return put_plain(table, key, written);
  if (given.kind == TomlOverride::Kind::value) {
    const std::optional<toml::table> parsed = parse_value(written);
    if (!parsed) return put_plain(table, key, written);
    return table.insert_or_assign(key, parsed->at("value")).first->second;
  }
  if (given.kind == TomlOverride::Kind::text) {
    return table.insert_or_assign(key, std::string(written)).first->second;
  }
  toml::array items;
  for (const std::string_view item : split_at_commas(written)) {
    items.push_back(std::string(trimmed(item)));
  }
  return table.insert_or_assign(key, std::move(items)).first->second;
}

void apply_override(TomlDocument& document, const TomlOverride& given) {
  if (!is_valid_utf8(given.key) ||
      std::cmp_greater(std::ranges::count(given.key, '.'), toml_depth_max)) {
    throw InputError(fmt::format("{}: {} is not a key", given.origin, in_quotes(given.key)));
  }
  toml::table* table = &document.root;
  std::string_view key = given.key;
  for (std::size_t dot = key.find('.'); dot != key.npos; dot = key.find('.')) {
    const auto [entry, is_new] = table->emplace<toml::table>(key.substr(0, dot));
    if (is_new) document.origins[&entry->second] = given.origin;
    table = entry->second.as_table();
    if (table == nullptr && given.kind == TomlOverride::Kind::value) {
      throw InputError(fmt::format("{}: {} is not a table, so it has no keys; set it as a whole",
                                   given.origin, in_quotes(key.substr(0, dot))));
    }
    if (table == nullptr) return;  // The key's reader will report that this is no table.
    key.remove_prefix(dot + 1);
  }
  set_origin(put(*table, key, given), given.origin, document);
}

}  // namespace

TomlValue::TomlValue(std::shared_ptr<const TomlDocument> document, const void* node,
                     std::string_view key, std::string name)
    : document_(std::move(document)), node_(node), key_(key), name_(std::move(name)) {}

TomlValue TomlValue::child(std::string_view key, const void* node) const {
  return {document_, node, key, name_.empty() ? spelled(key) : name_ + '.' + spelled(key)};
}

std::string TomlValue::place() const {
  const auto origin = document_->origins.find(&as_node(node_));
  if (origin != document_->origins.end()) return origin->second;
  return place_in(document_->file, as_node(node_).source().begin.line);
}

void TomlValue::refuse(std::string_view message) const {
  throw InputError(fmt::format("{}: {}", place(), message));
}

void TomlValue::refuse_as_not(std::string_view wanted) const {
  refuse(fmt::format("{} cannot be {}; give {}", name_, describe(as_node(node_)), wanted));
}

bool TomlValue::is_table() const { return as_node(node_).is_table(); }

double TomlValue::number(Range range) const {
  const toml::node& node = as_node(node_);
  double value = NAN;
  if (const auto* whole = node.as_integer()) value = static_cast<double>(whole->get());
  if (const auto* decimal = node.as_floating_point()) value = decimal->get();
  if (!std::isfinite(value) || value < range.min || value > range.max) {
    refuse_as_not(fmt::format("a number from {} to {}{}", range.min, range.max,
                              node.is_string() ? ", without quotes" : ""));
  }
  return value == 0 ? 0 : value;  // Never −0, which would print and hash as another number.
}

std::int64_t TomlValue::whole(std::int64_t min, std::int64_t max) const {
  const toml::node& node = as_node(node_);
  std::optional<std::int64_t> value;
  if (const auto* whole = node.as_integer()) value = whole->get();
  if (const auto* decimal = node.as_floating_point()) {
    const double given = decimal->get();
    if (std::abs(given) <= exact_whole_max && given == std::floor(given)) {
      value = static_cast<std::int64_t>(given);
    }
  }
  if (!value || *value < min || *value > max) {
    refuse_as_not(fmt::format("a whole number from {} to {}{}", min, max,
                              node.is_string() ? ", without quotes" : ""));
  }
  return *value;
}

bool TomlValue::boolean() const {
  const auto* flag = as_node(node_).as_boolean();
  if (flag == nullptr) refuse_as_not("true or false, without quotes");
  return flag->get();
}

const std::string& TomlValue::text() const {
  const auto* text = as_node(node_).as_string();
  if (text == nullptr) refuse_as_not("text in quotes");
  return text->get();
}

std::size_t TomlValue::choice(const Names& choices) const {
  const auto found = std::ranges::find_if(
      choices, [this](std::string_view choice) { return equals_ignoring_case(choice, text()); });
  if (found == choices.end()) {
    refuse(fmt::format("{} cannot be {}; {}", name_, in_quotes(text()), suggest(text(), choices)));
  }
  return found - choices.begin();
}

std::filesystem::path TomlValue::path() const {
  std::string written = text();
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  if (written.empty() || std::ranges::any_of(written, is_control)) {
    refuse_as_not("a path, with forward slashes");
  }
  if (document_->origins.contains(&as_node(node_))) return written;
  std::ranges::replace(written, '\\', '/');  // As written on Windows.
  return document_->file.parent_path() / written;
}

Vec3 TomlValue::vec3(Range each) const {
  const toml::array* array = as_node(node_).as_array();
  if (array == nullptr || array->size() != 3) refuse_as_not("three numbers, as [x, y, z]");
  const std::vector<TomlValue> parts = list();
  return {parts[0].number(each), parts[1].number(each), parts[2].number(each)};
}

std::vector<TomlValue> TomlValue::list(std::size_t count_min, std::size_t count_max) const {
  const toml::array* array = as_node(node_).as_array();
  if (array == nullptr) {
    refuse_as_not(is_table() ? fmt::format("a list of tables, each headed [[{}]]", name_)
                             : "a list in square brackets");
  }
  if (array->size() < count_min || array->size() > count_max) {
    refuse_as_not(count_min == count_max ? fmt::format("a list of {}", count_min)
                                         : fmt::format("a list of {} to {}", count_min, count_max));
  }
  std::vector<TomlValue> items;
  items.reserve(array->size());
  for (const toml::node& item : *array) {
    items.push_back({document_, &item, key_, fmt::format("{}[{}]", name_, items.size() + 1)});
  }
  return items;
}

std::vector<TomlValue> TomlValue::entries() const {
  const toml::table* table = as_node(node_).as_table();
  if (table == nullptr) refuse_as_not("a table");
  std::vector<TomlValue> found;
  found.reserve(table->size());
  for (const auto& [key, node] : *table) found.push_back(child(key.str(), &node));
  std::ranges::stable_sort(found, [](const TomlValue& a, const TomlValue& b) {
    return as_node(a.node_).source().begin < as_node(b.node_).source().begin;
  });
  return found;
}

TomlTable TomlValue::table(const Names& keys) const {
  const toml::table* table = as_node(node_).as_table();
  if (table == nullptr) refuse_as_not("a table");
  for (const auto& [key, node] : *table) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    child(key.str(), &node)
        .refuse(fmt::format("unknown key {}{}; {}", in_quotes(key.str()),
                            name_.empty() ? "" : " in " + name_, suggest(key.str(), keys)));
  }
  return TomlTable(*this);
}

std::string TomlValue::json() const {
  std::vector<std::string> members;
  for (const TomlValue& entry : entries()) {
    members.push_back(toml_string(entry.key_) + ':' + entry.any_json());
  }
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

std::string TomlValue::any_json() const {
  const toml::node& node = as_node(node_);
  if (node.is_table()) return json();
  if (node.is_array()) {
    std::vector<std::string> items;
    for (const TomlValue& item : list()) items.push_back(item.any_json());
    return fmt::format("[{}]", fmt::join(items, ","));
  }
  if (const auto* decimal = node.as_floating_point()) {
    if (!std::isfinite(decimal->get())) refuse_as_not("a finite number, which JSON can hold");
    return fmt::to_string(decimal->get());  // The parser's formatter pads 0.1 to 17 digits.
  }
  return scalar_json(node);
}

std::optional<TomlValue> TomlTable::find(std::string_view key) const {
  const toml::table& table = *as_node(value_.node_).as_table();
  const auto found = table.find(key);
  if (found == table.end()) return std::nullopt;
  return value_.child(found->first.str(), &found->second);
}

TomlValue TomlTable::at(std::string_view key) const {
  if (value_.document_->file.empty() && !find(key)) {
    refuse(fmt::format("{} is missing; give it a value", value_.child(key, value_.node_).name()));
  }
  if (auto value = find(key)) return std::move(*value);
  const std::string& name = value_.name();
  refuse(fmt::format("{} has no {}; add the line `{} = ...`{}", name.empty() ? "the file" : name,
                     key, key, name.empty() ? " above its first [table]" : ""));
}

std::vector<TomlValue> TomlTable::list(std::string_view key, std::size_t count_max) const {
  return find(key) ? at(key).list(0, count_max) : std::vector<TomlValue>();
}

std::vector<TomlValue> TomlTable::entries(std::string_view key) const {
  return find(key) ? at(key).entries() : std::vector<TomlValue>();
}

void TomlTable::read(std::string_view key, Range range, double& value) const {
  if (const auto given = find(key)) value = given->number(range);
}

void TomlTable::read(std::string_view key, Range range, std::optional<double>& value) const {
  if (const auto given = find(key)) value = given->number(range);
}

void TomlTable::read(std::string_view key, Range each, Vec3& value) const {
  if (const auto given = find(key)) value = given->vec3(each);
}

TomlTable read_toml(const std::filesystem::path& file, const Names& keys) {
  return read_toml(file, {}, keys);
}

TomlTable read_toml(const std::optional<std::filesystem::path>& file,
                    const std::vector<TomlOverride>& overrides, const Names& keys) {
  const auto document = std::make_shared<TomlDocument>();
  if (file) *document = {*file, parse(*file)};
  for (const TomlOverride& given : overrides) apply_override(*document, given);
  const toml::node* root = &document->root;
  if (!file && !overrides.empty()) document->origins[root] = overrides.front().origin;
  const TomlValue top(document, root, "", "");

  // The format is checked first, because a newer one would otherwise fail on an unknown key.
  if (const toml::node* node = document->root.get("format")) {
    const TomlValue format = top.child("format", node);
    if (node->value<std::int64_t>() != newest_format || node->is_boolean()) {
      format.refuse_as_not(fmt::format("{}, or use a newer Broadside", newest_format));
    }
  }
  Names allowed = keys;
  allowed.emplace_back("format");
  return top.table(allowed);
}

// Every JSON string that toml++ writes is also a TOML basic string.
std::string toml_string(std::string_view text) {
  return scalar_json(toml::value(std::string(text)));
}

std::string toml_vector(Vec3 v) {
  return fmt::format("[{}, {}, {}]", v.x + 0.0, v.y + 0.0, v.z + 0.0);  // Never -0.
}

bool toml_has_any(const std::filesystem::path& file, const Names& keys) {
  const toml::table root = parse(file);
  return std::ranges::any_of(keys, [&](std::string_view key) { return root.contains(key); });
}

}  // namespace broadside
