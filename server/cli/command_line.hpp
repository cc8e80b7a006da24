#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Declares commands and their options. Only command_line.cpp includes CLI11, which parses them.
namespace broadside {

enum class ExitStatus {
  success = 0,
  failed = 1,    // A check, expectation or verification did not hold.
  unusable = 2,  // Wrong usage, invalid input, or output that cannot be written.
};

// The options of one command, each bound to the variable that receives it.
//
// A name such as "--port" makes an option, and one such as "SHELL" an argument that must be given.
// A variable's value beforehand is the default; a std::optional stays empty unless it is given.
// The help gains the range and the default, so its own words need only the meaning and the unit.
class Options {
 public:
  struct Label {
    std::string name;
    std::string placeholder;  // Stands for an option's value in the help: "FILE", "N".
    std::string help;
  };

  struct Option {
    Label label;
    bool takes_value;
    std::function<void(const std::string&)> set;  // Throws InputError.
    std::vector<std::string> excludes;            // Names of options declared before it.
    bool repeats = false;                         // `set` is called for each of several words.
    bool may_recur = false;  // `set` is called each time that the option is given.
  };

  void flag(std::string name, std::string help, bool& given);

  // Takes a string or a path, or an optional one.
  template <class Text>
  void text(const Label& label, Text& value) {
    std::string fallback;
    if constexpr (std::convertible_to<Text, std::string>) fallback = value;
    add_text(label, fallback, [&value](const std::string& given) { value = given; });
  }
  void paths(const Label& label, std::vector<std::filesystem::path>& values);  // One or more words.
  void texts(const Label& label, std::vector<std::string>& values);  // The option may be repeated.
  void choice(Label label, std::string& value,
              const std::vector<std::string_view>& choices);  // In any case.

  // Takes a double or any integer type. The range includes both ends.
  template <class Number>
  void number(const Label& label, Number& value, double min, double max) {
    add_number(label, {min, max, std::integral<Number>}, static_cast<double>(value),
               [&value](double given) { value = static_cast<Number>(given); });
  }

  template <class Number>
  void number(const Label& label, std::optional<Number>& value, double min, double max) {
    add_number(label, {min, max, std::integral<Number>}, std::nullopt,
               [&value](double given) { value = static_cast<Number>(given); });
  }

  // One or more, with commas between them. A comma that may separate thousands is refused.
  void numbers(Label label, std::vector<double>& values, double min, double max);

  // Exactly three, each from -max to max. The count leaves a comma only one meaning.
  void point(Label label, std::vector<double>& values, double max);

  // Makes the last declared option mutually exclusive with an earlier one.
  void excludes(std::string name);

  std::span<const Option> all() const { return options_; }

 private:
  struct Domain {
    double min;
    double max;
    bool whole;

    double parse(std::string_view option, std::string_view given) const;
  };

  void add(Label label, std::string_view note, std::function<void(const std::string&)> set);
  void add_text(const Label& label, std::string_view fallback,
                std::function<void(const std::string&)> set);
  void add_number(Label label, Domain domain, std::optional<double> fallback,
                  std::function<void(double)> set);

  std::vector<Option> options_;
};

struct Subcommand {
  std::string name;
  std::string summary;
  Options options;
  std::function<ExitStatus()> run;
};

// Builds a command: `declare` binds options to the fields of an Arguments, and `run` gets it once
// they are filled in.
template <class Arguments>
Subcommand subcommand(std::string name, std::string summary, void (*declare)(Options&, Arguments&),
                      ExitStatus (*run)(const Arguments&)) {
  const auto arguments = std::make_shared<Arguments>();
  Subcommand command{
      std::move(name), std::move(summary), {}, [arguments, run] { return run(*arguments); }};
  declare(command.options, *arguments);
  return command;
}

// Runs the command that the arguments name, or prints the help or the version. Wrong usage throws
// InputError.
ExitStatus run_command_line(std::span<const Subcommand> commands, int argc,
                            const char* const* argv);

}  // namespace broadside
