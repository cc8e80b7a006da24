#include "server/cli/output/save_shot.hpp"

#include <fstream>

#include <fmt/core.h>

#include "common/read_file.hpp"
#include "common/text.hpp"
#include "common/write_file.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view saved_heading = "# Saved by `broadside shot`.";

fs::path real_folder_of(const fs::path& file) {
  return fs::weakly_canonical(fs::absolute(file).parent_path());
}

// The file name is not resolved, because a symbolic link has its own name and directory.
std::string toml_path(const fs::path& path, const fs::path& scenario) {
  const fs::path real = real_folder_of(path) / path.filename();
  const std::string text = real.lexically_relative(real_folder_of(scenario)).string();
  if (printable(text) != text || text.find('\\') != text.npos) {
    refuse_file(path, "a scenario cannot hold this path; rename it with plain characters");
  }
  return toml_string(is_path(text) ? text : "./" + text);
}

std::string toml_name_or_path(const std::string& word, const fs::path& scenario) {
  return is_path(word) ? toml_path(word, scenario) : toml_string(word);
}

std::string expectation_text(const ShotRecord& record) {
  std::string text = "[shot.expect]\nplates = [";
  for (const PlateHit& hit : record.plates) {
    text += fmt::format("\n  {{ plate = {}, outcome = \"{}\" }},", toml_string(hit.plate),
                        word_for(hit.verdict.outcome));
  }
  text +=
      fmt::format("{}]\nend = \"{}\"\ndamage_class = \"{}\"\n", record.plates.empty() ? "" : "\n",
                  word_for(*record.end), word_for(record.damage_class()));
  if (record.damage) text += "compartment = " + toml_string(record.damage->compartment) + '\n';
  return text;
}

// A mistyped name must not overwrite a shell, a ship or a scenario that a designer wrote.
void require_replaceable(const fs::path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || fs::is_empty(file, error)) return;
  std::string start(saved_heading.size(), '\0');
  std::ifstream(file).read(start.data(), std::ssize(start));
  if (start == saved_heading) return;
  refuse_file(file, "already exists, and is not a saved shot; remove it, or choose another name");
}

}  // namespace

void save_shot(const fs::path& file, const EngagementArguments& arguments, double angle_deg,
               const ShotExplanation& shot) {
  std::string text = fmt::format(
      "{} The range is {} m and the angle {}°.\nformat = 1\nrules = {}\nseed = {}\n", saved_heading,
      -shot.launch.from_m.x, angle_deg, toml_string(arguments.rules), arguments.seed);
  if (const auto& dir = arguments.content.content_dir) {
    text += "content_dir = " + toml_path(fs::canonical(*dir), file) + '\n';
  }
  text += fmt::format("\n[[ship]]\nclass = {}\nposition_m = {}\nyaw_deg = {}\n",
                      toml_name_or_path(arguments.ship, file),
                      toml_vector(shot.target.pose.position_m), Engagement::yaw_deg(angle_deg));
  text += fmt::format("\n[[shot]]\nshell = {}\nfrom_m = {}\nvelocity_mps = {}\n\n{}",
                      toml_name_or_path(arguments.shell, file), toml_vector(shot.launch.from_m),
                      toml_vector(shot.launch.velocity_mps), expectation_text(shot.record));

  require_replaceable(file);
  write_file(file, text, IfExists::replace);
}

}  // namespace broadside
