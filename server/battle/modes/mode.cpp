#include "server/battle/modes/mode.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"

namespace broadside {

extern const Mode annihilation_mode;
extern const Mode domination_mode;
extern const Mode sandbox_mode;

namespace {

constexpr std::array modes{&annihilation_mode, &domination_mode, &sandbox_mode};

}  // namespace

const std::vector<std::string_view>& mode_names() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all(modes.size());
    std::ranges::transform(modes, all.begin(), &Mode::name);
    return all;
  }();
  return names;
}

const Mode* find_mode(std::string_view name) {
  const auto* const found = std::ranges::find(modes, lowered(name), &Mode::name);
  return found != modes.end() ? *found : nullptr;
}

bool has_playable_mode(const BattleSettings& settings, const Catalog& catalog) {
  const Mode* const mode = find_mode(settings.mode);
  const bool has_zones = settings.map && !catalog.maps[*settings.map].zones.empty();
  return mode != nullptr && (has_zones || !mode->needs_zones);
}

}  // namespace broadside
