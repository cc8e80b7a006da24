// Measures the cost of recording a match of 24 ships, and the time to recover 100 matches of 20
// minutes on average. See docs/performance.md.

#include <fmt/core.h>
#include <sys/resource.h>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/disk/real_disk.hpp"
#include "server/journal/format/records.hpp"
#include "server/journal/schema/codec.hpp"
#include "tests/benchmarks/bench.hpp"
#include "tests/server/journal/fake_environment.hpp"
#include "tests/server/journal/scripted_match.hpp"
#include "tests/support/scratch_dir.hpp"

namespace broadside::bench {
namespace {

constexpr MatchId matches = 100;
constexpr double match_s = 1700;
constexpr double recent_s = 30;

// No ship sinks or stops firing, so the last minute is as busy as the first.
MatchPlan endless_battle() {
  MatchPlan plan{.ships = {0, 1, 2, 3, 4}, .duration_s = 2 * match_s};
  Rules& rules = plan.battle.rules;
  rules.citadel_share = rules.penetration_share = rules.overpenetration_share = 0.001;
  rules.saturated_share = rules.depleted_share = 0.001;
  rules.fire_damage_share_per_s = rules.direct_harm_share = rules.fragment_harm_share = 0;
  rules.ramming_fatal_mps = 1e6;
  rules.hole_calibers = 0;
  return plan;
}

void copy_first_match(Disk& disk, MatchId id, std::uint64_t size) {
  RecordStream records(disk.open(replays_folder.path(1), Disk::Mode::read), "the first match");
  auto header = decode_header(records.next()->body).value;
  header.match_id = id;
  std::string start(recording_preamble);
  append_record({RecordKind::header, start.size(), encode_header(header)}, start);
  const auto from = disk.open(replays_folder.path(1), Disk::Mode::read);
  const auto to = disk.open(replays_folder.path(id), Disk::Mode::append);
  to->append(start);
  while (to->size() < size) {
    to->append(from->read(to->size(), std::min<std::uint64_t>(size - to->size(), 1 << 20)));
  }
}

double peak_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

double work_ns(test::FakeEnvironment& executor) {
  const double start_ns = thread_cpu_ns();
  executor.work();
  return thread_cpu_ns() - start_ns;
}

void measure(const Options& options, Report& report) {
  const auto catalog = options.catalog();
  const test::ScratchDir dir;
  const auto disk = open_data_dir(dir.path());
  const auto size_kb = [&] {
    return static_cast<double>(replays_folder.list(*disk).at(1).size) / 1000;
  };
  test::FakeEnvironment writer;
  test::FakeEnvironment background;
  Journal journal({*disk, writer, background, writer, writer, writer}, {});
  journal.recover(catalog, recent_s);
  test::ScriptedMatch scripted_match(endless_battle(), catalog,
                                     journal.begin(1, endless_battle(), catalog));
  double writing_ns = 0;
  double syncing_ns = 0;
  std::vector<std::uint64_t> sizes;
  for (int second = 0; second < match_s; ++second) {
    scripted_match.play(30);
    scripted_match.emitted.clear();
    writer.time_s += 1;
    journal.run_maintenance();
    writing_ns += work_ns(writer);
    syncing_ns += work_ns(background);
    // Checkpoints fall after ticks 3, 303 and so on, so these leave the most to simulate again.
    if (second % 10 == 9) sizes.push_back(replays_folder.list(*disk).at(1).size);
  }
  const double plain_kb = size_kb();
  // Each copy stops at another time, since some seconds cost much more to simulate than others.
  for (MatchId id = 2; id <= matches; ++id) copy_first_match(*disk, id, sizes[sizes.size() - id]);

  test::FakeEnvironment later;
  Journal restarted(later.around(*disk), {});
  const double start_ns = thread_cpu_ns();
  const std::vector<RecoveredMatch> rebuilt = restarted.recover(catalog, recent_s);
  const double recovery_s = (thread_cpu_ns() - start_ns) / 1e9;
  if (rebuilt.size() != matches) throw std::runtime_error(later.errors.at(0));
  scripted_match.end();
  writer.work();
  background.work();

  report.add("shells_per_s", scripted_match.battle.state().shells_fired / match_s);
  report.add("tick_thread_us_per_s", scripted_match.recording_ns / 1000 / match_s);
  report.add("writer_us_per_s", writing_ns / 1000 / match_s);
  report.add("syncs_us_per_s", syncing_ns / 1000 / match_s);
  report.add("written_kb_per_s", plain_kb / match_s);
  report.add("compressed_kb_per_s", size_kb() / match_s);
  report.add("recovery_cpu_s", recovery_s);
  report.add("peak_memory_mb", peak_mb());
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run("recovery", "recording a match, and rebuilding 100",
                               {argv, argv + argc}, broadside::bench::measure);
}
