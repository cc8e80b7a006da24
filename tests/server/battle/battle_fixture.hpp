#pragma once

#include <optional>

#include "ballistics/math.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {

// A battle with two ship classes on one map. Make any changes to them before the first command.
struct BattleFixture {
  static constexpr std::uint32_t battleship = 0;
  static constexpr std::uint32_t destroyer = 1;

  BattleFixture() {
    range.settings.map = 0;
    range.catalog.maps = {{.size_x_m = 100'000, .size_z_m = 100'000}};
    range.catalog.ship_classes = {warship({16, 10, 130}, 50'000), warship({6, 5, 55}, 2500)};
  }

  // Its one turret stands 40 m forward, and has a thick face toward the bow.
  static ShipClass warship(Vec3 half_m, double displacement_t) {
    Random random = seeded(1);
    const ExactMesh hull(lumpy_hull(half_m, 8, 1, random));
    const Vec3 pivot_m{0, 20, 40};
    return {
        .hit_points = 60'000,
        .armor = hull,
        .plates = {{"hull", 30}, {"face", 2000}},
        .handling = {.speed_max_mps = 16, .turning_radius_m = 700},
        .batteries = {{.shell_types = {0}, .reload_s = 10, .range_max_m = 20'000}},
        .turrets = {{.name = "fore",
                     .pivot_m = pivot_m,
                     .muzzles_m = {pivot_m + Vec3{0, 0, 20}},
                     .armor = ExactMesh(quad(pivot_m + Vec3{0, 0, 5}, {4, 0, 0}, {0, 2, 0}, 1))}},
        .outline = outline_of(hull),
        .detection_m = 10'000,
        .displacement_t = displacement_t};
  }

  ShipClass& ship_class(std::uint32_t index = battleship) {
    return range.catalog.ship_classes[index];
  }
  Map& map() { return range.catalog.maps[0]; }
  const Ship& ship(ShipId id = 1) const { return battle->state().ships[id - 1]; }

  const TickReport& step(const std::vector<Command>& commands = {}) {
    if (!battle) battle = range.begin();
    const TickReport& report = battle->step(commands);
    event_log.events.insert(event_log.events.end(), report.events.begin(), report.events.end());
    return report;
  }

  std::optional<Refusal> order(const Command& command) {
    return step({command}).receipts[0].refusal;
  }

  void wait_s(double seconds) {
    for (long i = 0; i < std::lround(seconds * range.settings.tick_hz); ++i) step();
  }

  FiringRange range;
  std::optional<Battle> battle;
  EventLog event_log;
};

}  // namespace broadside::test
