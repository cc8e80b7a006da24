#include <fmt/core.h>

#include "common/text.hpp"
#include "server/cli/commands/commands.hpp"
#include "server/cli/content_options.hpp"
#include "server/cli/output/output.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "server/journal/format/content_file.hpp"
#include "server/journal/format/malformed.hpp"
#include "server/journal/format/wire_messages.hpp"
#include "server/journal/read/verify.hpp"

namespace broadside {
namespace {

struct Arguments {
  std::string action;
  std::filesystem::path file;
  ContentSource content;
};

void mention_gap(const RecordingGap& gap) {
  print_message(fmt::format("The recording lacks ticks {} to {}, which the disk did not take.",
                            gap.first_tick, gap.end_tick - 1));
}

void mention_tail(const RecordingReader& reader) {
  if (reader.is_torn()) {
    print_message("The recording stops in the middle of a write, which is left out.");
  } else if (!reader.match_state().ending) {
    print_message("The recording stops before the end of its match.");
  }
}

ExitStatus dump(const Arguments& arguments) {
  RecordingReader reader(arguments.file);
  try {
    while (const std::optional<RecordingEntry> entry = reader.next()) {
      const auto* const flush = std::get_if<RecordedFlush>(&*entry);
      if (flush == nullptr) continue;
      if (const std::optional<RecordingGap> gap = reader.gap()) mention_gap(*gap);
      for (const EncodedEvent& event : flush->events) {
        if (!event.is_redacted) print_line(stored_event_json(*event.bytes));
      }
    }
  } catch (const Malformed& error) {
    reader.refuse(error.what());
  }
  mention_tail(reader);
  return ExitStatus::success;
}

// Looks in the data directory that holds the recording, and in a content/ beside the recording.
std::optional<Catalog> stored_content(const std::filesystem::path& file, const std::string& hash) {
  for (const std::filesystem::path& dir : {file.parent_path() / "..", file.parent_path()}) {
    std::error_code error;
    if (std::filesystem::exists(dir / content_path(hash), error)) {
      return read_catalog(*open_dir_read_only(dir), hash);
    }
  }
  return std::nullopt;
}

// A recording that has no hashes of its ships, shells and maps gets those of its stored content.
// Without that, only the simulation can show a difference.
ContentHashes hashes_to_compare(const Arguments& arguments, const RecordingHeader& header) {
  const ContentHashes& recorded = header.content;
  if (recorded.ships.empty() || !recorded.ships.front().hash.empty()) return recorded;
  try {
    const std::optional<Catalog> stored = stored_content(arguments.file, recorded.whole);
    return stored ? hash_catalog(*stored, header.known_fields) : recorded;
  } catch (const InputError&) {
    return recorded;
  }
}

// If the content cannot be found, prints why and returns nothing.
std::optional<Catalog> find_content(const Arguments& arguments, const RecordingHeader& header) {
  if (!arguments.content.content_dir) {
    if (auto stored = stored_content(arguments.file, header.content.whole)) return stored;
  }
  auto picked = pick_content(hashes_to_compare(arguments, header), header.known_fields,
                             *load_catalog(arguments.content));
  if (auto* const catalog = std::get_if<Catalog>(&picked)) return std::move(*catalog);
  for (const std::string& line : std::get<std::vector<std::string>>(picked)) {
    print_line("The content is not that of the recording: " + line);
  }
  print_message(
      fmt::format("Give the server's own --content-dir, or none with its {} beside the file.",
                  content_path(header.content.whole)));
  return std::nullopt;
}

ExitStatus differs(std::string_view how, const std::string& recorded_version) {
  print_line(fmt::format("The simulation differs from the recording: {}", how));
  if (recorded_version != this_server_version()) {
    print_line(fmt::format("It was recorded by version {}, and this is version {}",
                           printable(recorded_version), this_server_version()));
  }
  return ExitStatus::failed;
}

ExitStatus compare(const Arguments& arguments) {
  RecordingReader reader(arguments.file);
  const RecordingHeader& header = reader.header();
  try {
    rules_from(header.rules);
  } catch (const InputError& error) {
    return differs(error.what(), header.server_version);
  }
  std::optional<Catalog> catalog = find_content(arguments, header);
  if (!catalog) return ExitStatus::failed;
  const VerifyResult verdict =
      verify_recording(reader, std::make_shared<const Catalog>(std::move(*catalog)));
  if (verdict.difference) return differs(*verdict.difference, verdict.server_version);
  print_line(fmt::format("The simulation agrees with the recording: {} ticks, {} events",
                         verdict.ticks, verdict.events));
  for (const RecordingGap& gap : verdict.gaps) mention_gap(gap);
  mention_tail(reader);
  return ExitStatus::success;
}

ExitStatus verify(const Arguments& arguments) {
  try {
    return compare(arguments);
  } catch (const DamagedRecording& error) {
    print_message(fmt::format("broadside: {}", error.what()));
    return ExitStatus::failed;
  }
}

void declare(Options& options, Arguments& arguments) {
  options.choice(
      {"ACTION", "", "Print its events as lines of JSON, or simulate it again and compare"},
      arguments.action, {"dump", "verify"});
  options.text({"FILE", "", "A .bsr file from a data directory's replays/, finished or not"},
               arguments.file);
  declare_content_dir(options, arguments.content);
}

ExitStatus run(const Arguments& arguments) {
  return arguments.action == "dump" ? dump(arguments) : verify(arguments);
}

}  // namespace

Subcommand replay_command() {
  return subcommand("replay", "Dump or verify the recording of a match", declare, run);
}

}  // namespace broadside
