#include "server/analysis/scenario/shell_paths.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "server/analysis/scenario/run_scenario.hpp"
#include "server/battle/shells/armor_collider.hpp"
#include "server/battle/shells/leg.hpp"

namespace broadside {
namespace {

bool is_same_shape(const ExactMesh& a, const ExactMesh& b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a.triangle(i).corners_m != b.triangle(i).corners_m) return false;
  }
  return true;
}

// Where an event puts a shell, in the world's frame.
std::optional<std::pair<ShellId, Vec3>> place_of(const Event& event) {
  if (const auto* fired = std::get_if<ShellFired>(&event.what))
    return {{fired->shell_id, fired->from_m}};
  if (const auto* hit = std::get_if<PlateHit>(&event.what)) return {{hit->shell_id, hit->point_m}};
  if (const auto* splash = std::get_if<WaterEntered>(&event.what))
    return {{splash->shell_id, splash->point_m}};
  if (const auto* end = std::get_if<ShellEnded>(&event.what))
    return {{end->shell_id, end->point_m}};
  return std::nullopt;
}

class Tracer {
 public:
  Tracer(const Scenario& scenario, ShipId ship_id)
      : ship_id_(ship_id),
        pose_(scenario.ships[ship_id - 1].pose),
        ship_class_(scenario.catalog->ship_classes[scenario.ships[ship_id - 1].ship_class]),
        near_(armor_bounds(ship_class_).padded(path_margin_m)) {}

  void add_tick(std::span<const Event> events, const Battle& battle) {
    const BattleSettings& settings = battle.settings();
    const BattleState& state = battle.state();
    const double now_s = settings.time_s(state.tick);
    const ArmorCollider ship(ship_id_, ship_class_, pose_, state.ships[ship_id_ - 1].pose,
                             settings.time_s(state.tick - 1), now_s);
    pose_ = ship.after();

    for (const Event& event : events) {
      if (const auto place = place_of(event))
        extend(place->first, ship.frame_at(event.time_s).ship_from_world(place->second));
    }
    const CoordinateFrame frame(pose_);
    for (const Shell& shell : state.shells) {
      if (shell.medium == Medium::water) continue;  // It runs straight to its next event.
      const Vec3 point_m =
          arc_of(shell.leg, settings.time_scale).position_m(share_of(shell.leg, now_s));
      extend(shell.id, frame.ship_from_world(point_m));
    }
  }

  std::vector<Polyline> finish() && {
    std::vector<Polyline> traces;
    for (auto& [id, path] : paths_) {
      if (!path.segments.empty())
        traces.push_back({fmt::format("shot {}", id), std::move(path.segments)});
    }
    return traces;
  }

 private:
  struct Path {
    Vec3 last_m;
    std::vector<Segment> segments;
  };

  void extend(ShellId id, Vec3 point_m) {
    Path& path = paths_.try_emplace(id, Path{point_m}).first->second;
    const Vec3 from_m = std::exchange(path.last_m, point_m);
    const std::optional<Stretch> inside = near_.clip({from_m, point_m});
    if (!inside || from_m == point_m) return;
    path.segments.push_back({mix(from_m, point_m, inside->from),
                             inside->to == 1 ? point_m : mix(from_m, point_m, inside->to)});
  }

  ShipId ship_id_;
  Pose pose_;  // At the end of the last tick.
  const ShipClass& ship_class_;
  Box near_;
  std::map<ShellId, Path> paths_;
};

}  // namespace

std::optional<ShipId> find_ship_with(const ExactMesh& armor, const Scenario& scenario) {
  std::vector<bool> has_it;
  for (const ShipClass& ship_class : scenario.catalog->ship_classes)
    has_it.push_back(is_same_shape(armor, whole_armor(ship_class)));
  for (std::size_t i = 0; i < scenario.ships.size(); ++i) {
    if (has_it[scenario.ships[i].ship_class]) return static_cast<ShipId>(i + 1);
  }
  return std::nullopt;
}

std::vector<Polyline> trace_shells(const Scenario& scenario, ShipId ship_id) {
  Tracer tracer(scenario, ship_id);
  run_scenario(scenario, [&](std::span<const Event> events, const Battle& battle) {
    tracer.add_tick(events, battle);
  });
  return std::move(tracer).finish();
}

}  // namespace broadside
