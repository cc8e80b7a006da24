#include "server/cli/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "broadside/input_error.hpp"
#include "common/text.hpp"
#include "server/cli/output/output.hpp"

namespace broadside {
namespace {

constexpr std::size_t help_column = 30;

void declare(CLI::App& parser, const Options::Option& option) {
  const Options::Label& label = option.label;
  CLI::Option* declared = nullptr;
  if (option.takes_value) {
    const auto set_each = [&option](const CLI::results_t& words) {
      for (const std::string& word : words) option.set(word);
      return true;
    };
    declared = parser.add_option(label.name, set_each, label.help);
    if (option.repeats) declared->expected(1, -1)->allow_extra_args();
    if (option.may_recur) declared->take_all();
    declared->option_text(label.placeholder.empty() ? " " : label.placeholder);
    declared->required(!label.name.starts_with('-'));
  } else {
    declared = parser.add_flag_callback(
        label.name, [&option] { option.set(""); }, label.help);
  }
  for (const std::string& other : option.excludes) declared->excludes(other);
}

// Says what was wrong with the command line, and where to find its help.
std::string usage_error(const CLI::App& parser, const CLI::ParseError& error) {
  const std::vector<CLI::App*> chosen = parser.get_subcommands();
  const std::vector<std::string> unknown = parser.remaining(true);
  std::string cause = printable(error.what());
  if (!unknown.empty()) {
    const std::string& word = unknown.front();
    const char* what = chosen.empty() ? "unknown command" : "unexpected argument";
    cause = std::string(word.starts_with('-') ? "unknown option" : what) + ' ' + in_quotes(word);
  } else if (chosen.empty()) {
    cause = "no command was given";
  }
  const std::string command = chosen.empty() ? "" : chosen.front()->get_name() + ' ';
  return cause + "; see `broadside " + command + "--help`";
}

}  // namespace

ExitStatus run_command_line(std::span<const Subcommand> commands, int argc,
                            const char* const* argv) {
  CLI::App parser("The authoritative server of a naval game, and its tools.", "broadside");
  parser.set_help_flag("-h,--help", "Print this help");
  parser.set_version_flag("--version", "broadside " BROADSIDE_VERSION, "Print the version");
  parser.require_subcommand(1);
  parser.get_formatter()->column_width(help_column);
  parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
  parser.get_formatter()->label("Positionals", "Arguments");
  for (const Subcommand& command : commands) {
    CLI::App* command_parser = parser.add_subcommand(command.name, command.summary);
    command_parser->group("Commands");
    for (const Options::Option& option : command.options.all()) declare(*command_parser, option);
  }

  try {
    parser.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print(parser.help());
    return ExitStatus::success;
  } catch (const CLI::CallForVersion& version) {
    print_line(version.what());
    return ExitStatus::success;
  } catch (const CLI::ParseError& error) {
    throw InputError(usage_error(parser, error));
  }

  const std::string chosen = parser.get_subcommands().front()->get_name();
  return std::ranges::find(commands, chosen, &Subcommand::name)->run();
}

}  // namespace broadside
