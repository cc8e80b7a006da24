#include "server/content/overrides.hpp"

#include <fmt/core.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

bool is_key_of(std::string_view name, std::string_view key) {
  return lowered(key).starts_with(lowered(name) + '.');
}

}  // namespace

Overrides::Overrides(std::span<const std::string> texts) {
  for (const std::string_view text : texts) {
    const std::size_t equals = text.find('=');
    const std::string key(trimmed(text.substr(0, equals)));
    if (equals == text.npos || key.find('.') == key.npos || !is_valid_utf8(text)) {
      throw InputError(
          fmt::format("--set cannot be {}; give NAME.KEY=VALUE, such as iowa_ap.arcade.krupp=2646",
                      in_quotes(text)));
    }
    entries_.push_back({{key, TomlOverride::Kind::value, std::string(text.substr(equals + 1)),
                         "--set " + printable(key)},
                        is_key_of("constants", key)});
  }
}

std::vector<TomlOverride> Overrides::take(std::string_view name) {
  std::vector<TomlOverride> changes;
  for (auto& [change, is_used] : entries_) {
    if (!is_key_of(name, change.key)) continue;
    is_used = true;
    changes.push_back(change);
    changes.back().key.erase(0, name.size() + 1);
  }
  names_taken_.emplace_back(name);
  return changes;
}

void Overrides::require_all_used() const {
  for (const auto& [change, is_used] : entries_) {
    if (is_used) continue;
    const std::string name = change.key.substr(0, change.key.find('.'));
    Names names(names_taken_.begin(), names_taken_.end());
    names.emplace_back("constants");
    throw InputError(fmt::format("{}: this run uses nothing that is named {}; {}", change.origin,
                                 in_quotes(name), suggest(name, names)));
  }
}

}  // namespace broadside
