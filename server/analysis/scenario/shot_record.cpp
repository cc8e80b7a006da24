#include "server/analysis/scenario/shot_record.hpp"

#include <fmt/format.h>

#include "common/text.hpp"

namespace broadside {
namespace {

struct Difference {
  std::string place;
  std::string expected;
  std::string got;
};

std::string describe(const ExpectedPlate& plate) {
  if (!plate.outcome) return in_quotes(plate.name);
  return fmt::format("{} {}", in_quotes(plate.name), word_for(*plate.outcome));
}

std::string describe(const PlateHit& hit) {
  return fmt::format("{} {} ({:g} mm at {:.1f}°, effective {:.1f} mm, penetration {:.1f} mm)",
                     in_quotes(hit.plate), word_for(hit.verdict.outcome), hit.thickness_mm,
                     hit.verdict.obliquity_deg, hit.verdict.effective_mm,
                     hit.verdict.penetration_mm);
}

bool matches(const ExpectedPlate& plate, const PlateHit& hit) {
  return plate.name == hit.plate && (!plate.outcome || plate.outcome == hit.verdict.outcome);
}

// Returns only the first difference, since all that follows a different plate will differ too.
std::optional<Difference> compare_plates(const Expected<std::vector<ExpectedPlate>>& expected,
                                         std::span<const PlateHit> hits) {
  const auto [plate, hit] = std::ranges::mismatch(expected.value, hits, matches);
  const bool more_expected = plate != expected.value.end();
  if (!more_expected && hit == hits.end()) return std::nullopt;
  const auto number = hit - hits.begin() + 1;
  return Difference{more_expected ? plate->place : expected.place,
                    more_expected ? fmt::format("plate {} to be {}", number, describe(*plate))
                                  : fmt::format("no plate {}", number),
                    hit != hits.end() ? describe(*hit) : "no such hit"};
}

std::vector<Difference> compare(const Expectation& expected, const ShotRecord& record) {
  std::vector<Difference> differences;
  if (expected.plates) {
    if (auto found = compare_plates(*expected.plates, record.plates)) {
      differences.push_back(std::move(*found));
    }
  }
  if (const auto& end = expected.end; end && end->value != record.end) {
    differences.push_back(
        {end->place, "end " + in_quotes(word_for(end->value)), in_quotes(word_for(*record.end))});
  }
  if (const auto& damage = expected.damage_class;
      damage && damage->value != record.damage_class()) {
    differences.push_back({damage->place, "damage_class " + in_quotes(word_for(damage->value)),
                           in_quotes(word_for(record.damage_class()))});
  }
  if (const auto& name = expected.compartment;
      name && (!record.damage || record.damage->compartment != name->value)) {
    differences.push_back({name->place, "compartment " + in_quotes(name->value),
                           record.damage ? in_quotes(record.damage->compartment) : "no damage"});
  }
  return differences;
}

}  // namespace

std::optional<ShellId> shell_id_of(const Event& event) {
  if (const auto* hit = std::get_if<PlateHit>(&event.what)) return hit->shell_id;
  if (const auto* water = std::get_if<WaterEntered>(&event.what)) return water->shell_id;
  if (const auto* ended = std::get_if<ShellEnded>(&event.what)) return ended->shell_id;
  const auto* dealt = std::get_if<DamageDealt>(&event.what);
  if (dealt != nullptr && dealt->cause == DamageCause::shell) return dealt->shell_id;
  return std::nullopt;
}

void ShotRecord::add(const Event& event) {
  if (shell_id_of(event) != shell_id) return;
  if (const auto* hit = std::get_if<PlateHit>(&event.what)) plates.push_back(*hit);
  entered_water |= std::holds_alternative<WaterEntered>(event.what);
  if (const auto* ended = std::get_if<ShellEnded>(&event.what)) end = ended->reason;
  if (const auto* dealt = std::get_if<DamageDealt>(&event.what)) {
    if (!damage || dealt->damage_class < damage->damage_class) damage = *dealt;
  }
}

std::optional<DamageClass> ShotRecord::damage_class() const {
  if (!damage) return std::nullopt;
  return damage->damage_class;
}

ExpectationCheck::ExpectationCheck(const Scenario& scenario) : scenario_(scenario) {
  for (ShellId id = 1; id <= scenario.shots.size(); ++id) {
    if (scenario.shots[id - 1].expectation) records_[id].shell_id = id;
  }
}

void ExpectationCheck::add(std::span<const Event> events) {
  for (const Event& event : events) {
    const auto record = records_.find(shell_id_of(event).value_or(0));
    if (record != records_.end()) record->second.add(event);
  }
}

ExpectationCheck::Result ExpectationCheck::result() const {
  Result result{.shots = records_.size()};
  for (const auto& [id, record] : records_) {
    const auto differences = compare(*scenario_.shots[id - 1].expectation, record);
    if (!differences.empty()) ++result.shots_failed;
    for (const auto& [place, expected, got] : differences) {
      result.differences.push_back(
          fmt::format("{}: shot {}: expected {}, got {}", place, id, expected, got));
    }
  }
  return result;
}

}  // namespace broadside
