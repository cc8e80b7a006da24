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

// An unset shell variable gives an empty word, which must not pass for "here" or "the default".
template <class Value>
auto set_unless_empty(const Options::Label& label, Value& value) {
  return [name = label.name, &value](const std::string& given) {
    if (given.empty()) throw InputError(fmt::format("{} is empty; give it a value", name));
    value = given;
  };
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

void Options::text(Label label, std::string& value) {
  const auto set = set_unless_empty(label, value);
  add(std::move(label), default_note(value), set);
}

void Options::text(Label label, std::optional<std::string>& value) {
  const auto set = set_unless_empty(label, value);
  add(std::move(label), "", set);
}

void Options::path(Label label, std::filesystem::path& value) {
  const auto set = set_unless_empty(label, value);
  add(std::move(label), default_note(value.string()), set);
}

void Options::path(Label label, std::optional<std::filesystem::path>& value) {
  const auto set = set_unless_empty(label, value);
  add(std::move(label), "", set);
}

void Options::paths(Label label, std::vector<std::filesystem::path>& values) {
  const auto set = [label, &values](const std::string& given) {
    set_unless_empty(label, values.emplace_back())(given);
  };
  add(std::move(label), "", set);
  options_.back().repeats = true;
}

void Options::choice(Label label, std::string& value, std::vector<std::string> choices) {
  const std::string listed = fmt::format("{}", fmt::join(choices, " or "));
  auto set = [name = label.name, listed, choices = std::move(choices),
              &value](const std::string& given) {
    if (std::ranges::find(choices, given) == choices.end()) {
      throw InputError(fmt::format("{} cannot be {}; give {}", name, in_quotes(given), listed));
    }
    value = given;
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
    values.clear();
    for (std::size_t start = 0; start <= given.size();) {
      const std::size_t end = std::min(given.find(',', start), given.size());
      values.push_back(domain.parse(name, given.substr(start, end - start)));
      start = end + 1;
    }
  };
  add(std::move(label), fmt::format("each {} to {}", min, max), std::move(set));
}

void Options::excludes(std::string name) { options_.back().excludes.push_back(std::move(name)); }

}  // namespace broadside
