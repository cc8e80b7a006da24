#include "tests/support/firing_range.hpp"

#include <array>

#include "common/check.hpp"

namespace broadside::test {

ShellType ap_shell(const ArcadeGun& gun) {
  return {.name = std::string(gun.name),
          .caliber_mm = gun.caliber_mm,
          .mass_kg = gun.mass_kg,
          .muzzle_speed_mps = gun.muzzle_speed_mps,
          .damage = 10000,
          .fuze_delay_s = 0.033,
          .fuze_threshold_mm = 68,
          .figures = {{"arcade", {DragTable::none, gun.drag_coefficient, {gun.krupp, 6}}},
                      {"historical", {DragTable::g7, 1.097, {1}}}}};
}

ShellType bursting_shell(ShellKind kind) {
  ShellType shell = ap_shell();
  shell.kind = kind;
  shell.penetration_mm = 68;
  return shell;
}

Compartment box_compartment(std::string name, CompartmentKind kind, Vec3 min_m, Vec3 max_m) {
  const Vec3 size_m = max_m - min_m;
  return {.name = std::move(name),
          .kind = kind,
          .box = {min_m, max_m},
          .volume_m3 = size_m.x * size_m.y * size_m.z};
}

std::string EventLog::outline() const {
  static constexpr std::array outcomes{" through", " ricochet", " stopped"};
  static constexpr std::array endings{"burst", "stopped", "splash", "expired", "terrain", "dud"};
  std::string text;
  const auto add = [&](const char* separator, const std::string& words) {
    text += (text.empty() ? "" : separator) + words;
  };
  for (const Event& event : events) {
    if (const auto* hit = std::get_if<PlateHit>(&event.what)) {
      add(", ", hit->plate + outcomes.at(static_cast<int>(hit->verdict.outcome)));
    } else if (std::holds_alternative<WaterEntered>(event.what)) {
      add(", ", "water");
    } else if (const auto* end = std::get_if<ShellEnded>(&event.what)) {
      add("; ", endings.at(static_cast<int>(end->reason)));
    }
  }
  return text;
}

ShipClass& FiringRange::add_target(const Triangles& triangles, std::vector<Plate> plates,
                                   const Pose& pose, const Drift& drift) {
  const auto index = static_cast<std::uint32_t>(catalog.ship_classes.size());
  ships.emplace_back(SpawnShip{.ship_class = index, .pose = pose, .drift = drift});
  return catalog.ship_classes.emplace_back(
      ShipClass{.name = "target", .armor = ExactMesh(triangles), .plates = std::move(plates)});
}

void FiringRange::remove_gravity_and_air() {
  settings.rules.atmosphere.gravity_mps2 = 0;
  settings.rules.shell_lifetime_s = 5;
  for (ShellType& type : catalog.shell_types) {
    for (auto& [ruleset, figures] : type.figures) figures.drag_factor = 0;
  }
}

Battle FiringRange::begin() const { return {settings, std::make_shared<const Catalog>(catalog)}; }

EventLog FiringRange::fire(const std::vector<LaunchShell>& shots) const {
  Battle battle = begin();
  EventLog event_log;
  std::vector<Command> commands = ships;
  auto next = shots.begin();
  do {
    const double tick_end_s = settings.time_s(battle.state().tick + 1);
    for (; next != shots.end() && next->at_s < tick_end_s; ++next) commands.emplace_back(*next);
    const TickReport& report = battle.step(commands);
    for (const Receipt& receipt : report.receipts) BROADSIDE_CHECK(!receipt.refusal);
    event_log.events.insert(event_log.events.end(), report.events.begin(), report.events.end());
    commands.clear();
  } while (next != shots.end() || !battle.state().shells.empty());
  return event_log;
}

}  // namespace broadside::test
