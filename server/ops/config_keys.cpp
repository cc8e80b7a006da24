#include "server/ops/config_keys.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/auth/secret.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

constexpr std::string_view prefix = "BROADSIDE_";
constexpr std::string_view constants_prefix = "BROADSIDE_MATCH_CONSTANTS_";

// For each Service, say broadside-admin, Kubernetes sets BROADSIDE_ADMIN_SERVICE_HOST,
// BROADSIDE_ADMIN_PORT=tcp://10.0.0.1:7402, BROADSIDE_ADMIN_PORT_7402_TCP_ADDR and more. Docker's
// links do much the same.
bool is_from_an_orchestrator(std::string_view name, std::string_view value) {
  const auto has = [name](std::string_view part) { return name.find(part) != name.npos; };
  const bool is_address =
      value.starts_with("tcp://") || value.starts_with("udp://") || value.starts_with("sctp://");
  return has("_SERVICE_") || has("_ENV_") || (name.ends_with("_PORT") && is_address) ||
         (has("_PORT_") && (has("_TCP") || has("_UDP") || has("_SCTP")));
}

std::string letters_of(std::string_view name) {
  std::string letters = lowered(name);
  std::erase_if(letters, [](char mark) { return mark == '_' || mark == '.'; });
  return letters;
}

// Returns the intended variable for a name that lacks only its table or an underscore, such as
// BROADSIDE_BIND.
std::optional<std::string> intended_variable(std::string_view word) {
  const std::string letters = letters_of(word);
  if (letters == "accesssecret") return secret_variable;
  for (const ConfigKey& key : config_keys()) {
    const std::string own_name = key.name.substr(key.name.find('.') + 1);
    if (letters == letters_of(key.name) || letters == letters_of(own_name)) {
      return variable_for(key.name);
    }
  }
  return std::nullopt;
}

// Other programs also use the prefix, so only near misses count. A word resembles a known one if
// its first part differs only by a last letter, if the rest is equal and the first part is similar,
// or if the edit distance is at most 2.
bool resembles(std::string_view word, std::string_view known) {
  if (word.size() <= known.size() + 2 && edit_distance(word, known) <= 2) return true;
  const std::string_view own_head = word.substr(0, word.find('_'));
  const std::string_view head = known.substr(0, known.find('_'));
  const auto [shorter, longer] =
      std::minmax(own_head, head, [](auto a, auto b) { return a.size() < b.size(); });
  if (shorter.size() < 3 || longer.size() > shorter.size() + 1) return false;
  const std::string_view tail = known.substr(head.size());
  return longer.starts_with(shorter) ||
         (!tail.empty() && word.substr(own_head.size()) == tail && word.front() == known.front());
}

void refuse_if_misspelled(std::string_view name) {
  const std::string_view word = name.substr(prefix.size());
  std::vector<std::string> known{std::string(secret_variable).substr(prefix.size())};
  for (const ConfigKey& key : config_keys())
    known.push_back(variable_for(key.name).substr(prefix.size()));

  std::string hint;
  if (const auto meant = intended_variable(word)) {
    hint = fmt::format("did you mean {}?", in_quotes(*meant));
  } else {
    std::erase_if(known, [word](const std::string& one) { return !resembles(word, one); });
    if (known.empty()) return;
    for (std::string& one : known) one.insert(0, prefix);
    hint = suggest(name, Names(known.begin(), known.end()));
  }
  throw InputError(fmt::format("the variable {} sets nothing; {}", in_quotes(name), hint));
}

std::optional<TomlOverride> override_in(const std::string& name, const std::string& value) {
  for (const ConfigKey& key : config_keys()) {
    if (variable_for(key.name) == name) return {{key.name, key.kind, value, name}};
  }
  if (name.starts_with(constants_prefix)) {
    const std::string constant = lowered(name.substr(constants_prefix.size()));
    return {{"match.constants." + constant, TomlOverride::Kind::plain, value, printable(name)}};
  }
  refuse_if_misspelled(name);
  return std::nullopt;
}

}  // namespace

std::string variable_for(std::string_view key) {
  std::string name(prefix);
  for (const char letter : key)
    name += letter == '.' ? '_' : static_cast<char>(std::toupper(letter));
  return name;
}

std::vector<TomlOverride> overrides_in(const std::vector<std::string>& variables) {
  std::vector<TomlOverride> overrides;
  for (const std::string& variable : variables) {
    const std::size_t equals = variable.find('=');
    if (!variable.starts_with(prefix) || equals == variable.npos) continue;
    const std::string name = variable.substr(0, equals);
    const std::string value = variable.substr(equals + 1);
    if (value.empty() || name == secret_variable || is_from_an_orchestrator(name, value)) continue;
    if (auto given = override_in(name, value)) overrides.push_back(std::move(*given));
  }
  return overrides;
}

}  // namespace broadside
