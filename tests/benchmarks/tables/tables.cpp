// Compares the flights of a range table for each bundled AP shell with Euler's method.

#include "ballistics/math.hpp"
#include "server/analysis/shot/range_table.hpp"
#include "tests/benchmarks/bench.hpp"
#include "tests/benchmarks/tables/euler.hpp"

namespace broadside::bench {
namespace {

constexpr int rows = 450;
constexpr double row_deg = 0.1;
constexpr int repeats = 20;

struct Table {
  ShellModel shell;
  std::vector<double> elevations_deg{};
  std::vector<FlightState> launches{};
};

Table table_for(const ShellModel& shell) {
  Table table{shell};
  for (int row = 1; row <= rows; ++row) {
    const auto [sin, cos] = math::sin_cos(radians(row * row_deg));
    table.elevations_deg.push_back(row * row_deg);
    table.launches.push_back({{}, Vec3{cos, sin, 0} * shell.type().muzzle_speed_mps});
  }
  return table;
}

// Runge-Kutta in steps of 10 ms, with the formula for the air and none of Broadside's flight code.
double true_range_m(const FlightModel& model, FlightState shell) {
  constexpr double step_s = 0.01;
  const Atmosphere& air = model.air.atmosphere;
  const auto rate = [&](const FlightState& at) {
    const double braking = model.drag.area_per_mass_m2_per_kg * length(at.velocity_mps) *
                           air_density_kg_per_m3(air, at.position_m.y);
    return FlightState{at.velocity_mps, at.velocity_mps * -braking - Vec3{0, air.gravity_mps2, 0}};
  };
  const auto after = [](const FlightState& from, const FlightState& change, double time_s) {
    return FlightState{from.position_m + change.position_m * time_s,
                       from.velocity_mps + change.velocity_mps * time_s};
  };
  const auto step = [&](double time_s) {
    const FlightState a = rate(shell);
    const FlightState b = rate(after(shell, a, time_s / 2));
    const FlightState c = rate(after(shell, b, time_s / 2));
    const FlightState d = rate(after(shell, c, time_s));
    shell = after(after(shell, after(a, d, 1), time_s / 6), after(b, c, 1), time_s / 3);
  };
  while (shell.position_m.y >= 0) step(step_s);
  for (int turn = 0; turn < 4; ++turn) step(-shell.position_m.y / shell.velocity_mps.y);
  return shell.position_m.x;
}

double row_ns(std::span<const Table> tables, const auto& work) {
  const double start_ns = thread_cpu_ns();
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (const Table& table : tables) work(table);
  }
  return (thread_cpu_ns() - start_ns) / repeats / rows / static_cast<double>(tables.size());
}

void measure(const Options& options, Report& report) {
  const auto catalog = options.catalog();
  const Rules rules = default_rules();
  std::vector<Table> tables;
  for (const ShellType& type : catalog->shell_types) {
    if (type.kind == ShellKind::ap) tables.push_back(table_for({type, rules}));
  }
  const auto ours = [](const Table& t) { return fly_all_to_sea(t.shell.flight(), t.launches); };
  const auto euler = [](const Table& t) { return fly_by_euler(t.shell.flight(), t.launches); };
  const auto whole = [](const Table& t) { return rows_at_elevations(t.shell, t.elevations_deg); };

  double our_error_m = 0;
  double euler_error_m = 0;
  double euler_steps = 0;
  for (const Table& table : tables) {
    const std::vector<FlightPoint> our_ends = ours(table);
    const std::vector<FlightPoint> euler_ends = euler(table);
    for (int row = 0; row < rows; ++row) {
      const double range_m = true_range_m(table.shell.flight(), table.launches[row]);
      our_error_m = std::max(our_error_m, std::abs(our_ends[row].state.position_m.x - range_m));
      euler_error_m =
          std::max(euler_error_m, std::abs(euler_ends[row].state.position_m.x - range_m));
      euler_steps +=
          euler_ends[row].time_s / euler_step_s / rows / static_cast<double>(tables.size());
    }
  }

  std::vector<double> our_ns;
  std::vector<double> euler_ns;
  std::vector<double> whole_ns;
  for (int round = 0; round < rounds; ++round) {
    our_ns.push_back(row_ns(tables, ours));
    euler_ns.push_back(row_ns(tables, euler));
    whole_ns.push_back(row_ns(tables, whole));
  }
  report.add("broadside_flight_ns", median(our_ns));
  report.add("broadside_row_ns", median(whole_ns));
  report.add("broadside_error_m", our_error_m);
  report.add("euler_flight_ns", median(euler_ns));
  report.add("euler_step_ns", median(euler_ns) / euler_steps);
  report.add("euler_error_m", euler_error_m);
  report.add("ratio", median(euler_ns) / median(our_ns));
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run("tables", "range tables from 0.1° to 45°", {argv, argv + argc},
                               broadside::bench::measure);
}
