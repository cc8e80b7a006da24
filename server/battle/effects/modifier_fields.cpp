#include "server/battle/effects/modifier_fields.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"

namespace broadside {
namespace {

using enum ModifierField::Combination;

constexpr auto fields = std::to_array<ModifierField>({
    {"speed_scale", &Modifiers::speed_scale, {0, 10}, product},
    {"reload_scale", &Modifiers::reload_scale, {0.01, 100}, product},
    {"range_scale", &Modifiers::range_scale, {0, 10}, product},
    {"dispersion_scale", &Modifiers::dispersion_scale, {0, 10}, product},
    {"damage_scale", &Modifiers::damage_scale, {0, 100}, product},
    {"detection_scale", &Modifiers::detection_scale, {0, 10}, product},
    {"heal_share_per_s", &Modifiers::heal_share_per_s, {0, 1}, sum},
    {"ship_sight_m", &Modifiers::ship_sight_m, {0, 1e6}, largest},
    {"torpedo_sight_m", &Modifiers::torpedo_sight_m, {0, 1e6}, largest},
    {"smoke_radius_m", &Modifiers::smoke_radius_m, {0, smoke_radius_max_m}, largest},
    {"smoke_life_s", &Modifiers::smoke_life_s, {0, smoke_life_max_s}, largest},
});
static_assert(sizeof(Modifiers) == fields.size() * sizeof(double), "Add the new member above.");

constexpr std::size_t effect_name_bytes_max = 64;

}  // namespace

std::span<const ModifierField> modifier_fields() { return fields; }

const char* modifier_out_of_range(const Modifiers& modifiers) {
  for (const ModifierField& field : fields) {
    if (!field.range.holds(modifiers.*field.value)) return field.name;
  }
  return nullptr;
}

void combine(Modifiers& total, const Modifiers& added) {
  for (const ModifierField& field : fields) {
    double& value = total.*field.value;
    const double other = added.*field.value;
    switch (field.combination) {
      case product:
        value *= other;
        break;
      case sum:
        value += other;
        break;
      case largest:
        value = std::max(value, other);
        break;
    }
  }
}

bool is_effect_name(std::string_view name) {
  return !name.empty() && name.size() <= effect_name_bytes_max && printable(name) == name;
}

}  // namespace broadside
