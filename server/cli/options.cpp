#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/cli/command_line.hpp"

namespace broadside {
namespace {

std::string default_note(std::string_view value) {
  return value.empty() ? "" : fmt::format("default {}", value);
}

// Whether an item has three digits before its decimal point, as what follows a thousands separator.
bool is_digit_group(std::string_view item) {
  const std::string_view whole = item.substr(0, item.find('.'));
  return whole.size() == 3 && std::ranges::all_of(whole, is_digit);
}

// Refuses a list in which a comma may separate thousands, as in 12,500 or 120,000. The lists
// 100,500 and 50,100,200 pass, since as one number each would be past any gun's range.
void refuse_thousands(std::string_view option, std::span<const std::string_view> items,
                      double max) {
  for (std::size_t i = 0; i + 1 < items.size(); ++i) {
    const std::string_view head = trimmed(items[i]);
    const std::string_view group = items[i + 1];
    const auto thousands = parse_number<unsigned>(head);
    if (!thousands || *thousands == 0 || *thousands * 1000.0 > max || !is_digit_group(group))
      continue;
    const bool is_last_group = i + 2 == items.size() || !is_digit_group(items[i + 2]);
    if (!group.starts_with('0') && !(*thousands < 100 && is_last_group)) continue;
    throw InputError(fmt::format(
        "{0} has {1}, which may be one number or two; write {2} for one, or {3} for two", option,
        in_quotes(fmt::format("{},{}", head, group)), in_quotes(fmt::format("{}{}", head, group)),
        in_quotes(fmt::format("{}.0,{}", head, group))));
  }
}

}  // namespace

double Options::Domain::parse(std::string_view option, std::string_view given) const {
  const double value = parse_number<double>(trimmed(given)).value_or(NAN);
  if (!(value >= min && value <= max) || (whole && value != std::floor(value))) {
    throw InputError(fmt::format("{} cannot be {}; give a {} from {} to {}", option,
                                 in_quotes(given), whole ? "whole number" : "number", min, max));
  }
  return value == 0 ? 0 : value;  // Never −0.
}

void Options::add(Label label, std::string_view note, std::function<void(const std::string&)> set) {
  if (!note.empty()) label.help += fmt::format(" ({})", note);
  options_.push_back({std::move(label), true, std::move(set)});
}

void Options::flag(std::string name, std::string help, bool& given) {
  options_.push_back({{std::move(name), "", std::move(help)}, false, [&given](const std::string&) {
                        given = true;
                      }});
}

// An unset shell variable gives an empty argument, which must not be taken as the current directory
// or the default.
void Options::add_text(const Label& label, std::string_view fallback,
                       std::function<void(const std::string&)> set) {
  add(label, default_note(fallback), [name = label.name, set = std::move(set)](const auto& given) {
    if (given.empty()) throw InputError(fmt::format("{} is empty; give it a value", name));
    set(given);
  });
}

void Options::paths(const Label& label, std::vector<std::filesystem::path>& values) {
  add_text(label, "", [&values](const std::string& given) { values.emplace_back(given); });
  options_.back().repeats = true;
}

void Options::texts(const Label& label, std::vector<std::string>& values) {
  add_text(label, "", [&values](const std::string& given) { values.push_back(given); });
  options_.back().may_recur = true;
}

void Options::choice(Label label, std::string& value,
                     const std::vector<std::string_view>& choices) {
  const std::string listed = fmt::format("{}", fmt::join(choices, " or "));
  auto set = [name = label.name, listed, choices, &value](const std::string& given) {
    const auto found = std::ranges::find(choices, lowered(given), lowered);
    if (found == choices.end()) {
      throw InputError(fmt::format("{} cannot be {}; give {}", name, in_quotes(given), listed));
    }
    value = *found;
  };
  add(std::move(label), value.empty() ? listed : listed + "; " + default_note(value),
      std::move(set));
}

void Options::add_number(Label label, Domain domain, std::optional<double> fallback,
                         std::function<void(double)> set) {
  std::string note = fmt::format("{} to {}", domain.min, domain.max);
  if (fallback) note += fmt::format("; default {}", *fallback);
  auto parse = [name = label.name, domain, set = std::move(set)](const std::string& given) {
    set(domain.parse(name, given));
  };
  add(std::move(label), note, std::move(parse));
}

void Options::numbers(Label label, std::vector<double>& values, double min, double max) {
  auto set = [name = label.name, domain = Domain{min, max, false},
              &values](std::string_view given) {
    const std::vector<std::string_view> items = split_at_commas(given);
    refuse_thousands(name, items, domain.max);
    values.clear();
    for (const std::string_view item : items) values.push_back(domain.parse(name, item));
  };
  add(std::move(label), fmt::format("each {} to {}", min, max), std::move(set));
}

void Options::point(Label label, std::vector<double>& values, double max) {
  auto set = [name = label.name, domain = Domain{-max, max, false},
              &values](std::string_view given) {
    values.clear();
    for (const std::string_view item : split_at_commas(given)) {
      values.push_back(domain.parse(name, item));
    }
    if (values.size() == 3) return;
    throw InputError(
        fmt::format("{} takes three numbers, not {}; give it as X,Y,Z", name, values.size()));
  };
  add(std::move(label), fmt::format("each {} to {}", -max, max), std::move(set));
}

void Options::excludes(std::string name) { options_.back().excludes.push_back(std::move(name)); }

}  // namespace broadside
