#include "server/content/scenarios/expectation.hpp"

#include <algorithm>

#include "common/check.hpp"

namespace broadside {
namespace {

template <class Meaning>
using Words = std::vector<std::pair<std::string_view, Meaning>>;

Words<PlateOutcome> outcome_words() {
  return {{"penetrated", PlateOutcome::penetrated},
          {"ricochet", PlateOutcome::ricochet},
          {"stopped", PlateOutcome::stopped}};
}

Words<EndReason> end_words() {
  return {{"burst", EndReason::burst},     {"stopped", EndReason::stopped},
          {"splash", EndReason::splash},   {"expired", EndReason::expired},
          {"terrain", EndReason::terrain}, {"dud", EndReason::dud}};
}

Words<std::optional<DamageClass>> damage_words() {
  return {{"citadel", DamageClass::citadel},
          {"penetration", DamageClass::penetration},
          {"overpenetration", DamageClass::overpenetration},
          {"none", std::nullopt}};
}

template <class Meaning>
std::string_view word_among(const Words<Meaning>& words, const Meaning& meaning) {
  const auto found =
      std::ranges::find_if(words, [&](const auto& word) { return word.second == meaning; });
  BROADSIDE_CHECK(found != words.end());
  return found->first;
}

std::vector<ExpectedPlate> read_plates(const TomlValue& list) {
  std::vector<ExpectedPlate> plates;
  for (const TomlValue& value : list.list()) {
    if (!value.is_table()) {
      plates.push_back({value.text(), std::nullopt, value.place()});
      continue;
    }
    const TomlTable table = value.table({"plate", "outcome"});
    plates.push_back(
        {table.at("plate").text(), table.at("outcome").choice(outcome_words()), value.place()});
  }
  return plates;
}

}  // namespace

Expectation read_expectation(const TomlValue& value) {
  const TomlTable table = value.table({"plates", "end", "damage_class", "compartment"});
  if (value.entries().empty()) {
    table.refuse("this table expects nothing; add plates, end, damage_class or compartment");
  }
  Expectation expected;
  if (const auto plates = table.find("plates")) {
    expected.plates = {read_plates(*plates), plates->place()};
  }
  if (const auto end = table.find("end")) expected.end = {end->choice(end_words()), end->place()};
  if (const auto damage = table.find("damage_class")) {
    expected.damage_class = {damage->choice(damage_words()), damage->place()};
  }
  if (const auto compartment = table.find("compartment")) {
    expected.compartment = {compartment->text(), compartment->place()};
  }
  return expected;
}

std::string_view word_for(PlateOutcome outcome) { return word_among(outcome_words(), outcome); }

std::string_view word_for(EndReason reason) { return word_among(end_words(), reason); }

std::string_view word_for(std::optional<DamageClass> damage_class) {
  return word_among(damage_words(), damage_class);
}

}  // namespace broadside
