#include "server/battle/shells/hit_finder.hpp"

#include <algorithm>
#include <numeric>

#include "common/prefetch.hpp"
#include "server/battle/shells/leg.hpp"
#include "server/battle/shells/wake_times.hpp"

namespace broadside {
namespace {

constexpr std::uint8_t meets_nothing = 0;
constexpr std::uint8_t meets_armor = 1;
constexpr std::uint8_t meets_other = 2;

std::uint8_t armor_if_any(std::uint32_t crossings) {
  return crossings > 0 ? meets_armor : meets_nothing;
}

// Replaces `picked` with the indices for which `test` holds, with no branch to mispredict.
void pick(std::size_t count, const auto& test, std::vector<std::uint32_t>& picked) {
  picked.resize(count);
  std::uint32_t* end = picked.data();
  for (std::uint32_t index = 0; index < count; ++index) {
    *end = index;
    end += test(index) ? 1 : 0;
  }
  picked.resize(end - picked.data());
}

Box world_bounds(const Box& bounds, const CoordinateFrame& frame) {
  const Vec3 center_m = frame.world_from_ship(bounds.center_m());
  const Vec3 half_m = bounds.size_m() / 2;
  const auto reach = [&](Vec3 axis) {
    const Vec3 v = frame.turn_to_ship(axis);
    return dot({std::abs(v.x), std::abs(v.y), std::abs(v.z)}, half_m);
  };
  const Vec3 reach_m{reach({1, 0, 0}), reach({0, 1, 0}), reach({0, 0, 1})};
  return {center_m - reach_m, center_m + reach_m};
}

// The earliest time, from the end of this substep on, at which a leg could be below sea level.
double earliest_splash_s(const Leg& leg, double dip_m, const Substep& substep) {
  const double start_m = leg.start.position_m.y - dip_m - slack_m;
  const double end_m = leg.end.position_m.y - dip_m - slack_m;
  if (std::min(start_m, end_m) >= 0) return Box::endless;
  if (start_m + (end_m - start_m) * share_of(leg, substep.end_s()) < 0) return leg.start_s;
  return end_m < 0 ? time_at(leg, start_m / (start_m - end_m)) : Box::endless;
}

Segment chord_of(const Leg& leg) { return {leg.start.position_m, leg.end.position_m}; }

// The part of a leg that is in a substep.
Segment segment_of(const Leg& leg, const Substep& substep) {
  const Arc arc = arc_of(leg, substep.time_scale());
  return {arc.position_m(share_of(leg, std::max(leg.start_s, substep.start_s()))),
          arc.position_m(share_of(leg, substep.end_s()))};
}

}  // namespace

void HitFinder::watch(std::span<const ArmorCollider> colliders, const Substep& substep) {
  colliders_ = colliders;
  bool must_wake_all = false;
  double speed_mps = 0;
  double turn_rad_per_s = 0;
  auto last = last_poses_.begin();
  for (const ArmorCollider& collider : colliders) {
    while (last != last_poses_.end() && last->first < collider.ship_id()) ++last;
    must_wake_all |=
        last == last_poses_.end() || *last != std::pair(collider.ship_id(), collider.before());
    speed_mps = std::max(speed_mps, collider.speed_max_mps());
    turn_rad_per_s = std::max(turn_rad_per_s, collider.turn_max_rad_per_s());
  }
  last_poses_.clear();
  for (const ArmorCollider& collider : colliders)
    last_poses_.emplace_back(collider.ship_id(), collider.after());
  if (!must_wake_all && speed_mps <= speed_max_mps_ && turn_rad_per_s <= turn_max_rad_per_s_)
    return;

  // The limits have some margin, so that an accelerating ship seldom wakes every shell.
  speed_max_mps_ = speed_mps * 1.1 + 3;
  turn_max_rad_per_s_ = turn_rad_per_s * 1.1 + 0.02;
  // The margin in add_forecast holds for turns up to this; past it, every shell is near every ship.
  if (turn_max_rad_per_s_ / substep.per_s() > 0.5) speed_max_mps_ = 1e12;
  wake_all();
}

[[gnu::flatten]] std::span<const std::uint32_t> HitFinder::advance(std::vector<Shell>& shells,
                                                                   const ShellModels& shell_models,
                                                                   const Substep& substep) {
  wake_times_.resize(shells.size(), ++now_);  // A shell without a wake time is awake.
  awake_ = find_due(wake_times_, now_, awake_storage_);
  if (awake_.empty()) return {};
  shell_models_ = &shell_models;
  place_targets(substep);

  hit_flags_.assign(awake_.size(), meets_nothing);
  for (std::size_t first = 0; first < awake_.size(); first += group_size) {
    const std::size_t end = std::min(first + group_size, awake_.size());
    renew_legs(shells, awake_.subspan(first, end - first), shell_models, substep);
    forecasts_.clear();
    for (std::size_t place = first; place < end; ++place) {
      // Prefetches the next group's shells one at a time, so that loading overlaps with this work.
      if (place + group_size < awake_.size())
        prefetch(shells[awake_[place + group_size]], offsetof(Shell, leg) + sizeof(Leg));
      add_forecast(shells[awake_[place]], static_cast<std::uint32_t>(place), substep);
    }
    if (!targets_.empty()) look_for_ships(substep);
    if (map_ != nullptr) look_for_land(substep);
    set_wake_times(substep);
  }
  test_candidates(substep);
  gather_with_events();
  return with_events_;
}

std::span<const std::uint32_t> HitFinder::pick_all(std::size_t shells) {
  wake_times_.assign(shells, static_cast<std::uint8_t>(now_ + 1));
  with_events_.resize(shells);
  std::iota(with_events_.begin(), with_events_.end(), 0);
  return with_events_;
}

void HitFinder::remove(std::vector<Shell>& shells, std::span<const std::uint32_t> indices) {
  constexpr std::size_t lead = 8;
  for (std::size_t left = indices.size(); left-- > 0;) {
    if (left >= lead) prefetch(shells[indices[left - lead]]);
    if (shells.size() > lead) prefetch(shells[shells.size() - lead]);
    const std::uint32_t index = indices[left];
    if (index + 1 < shells.size()) shells[index] = std::move(shells.back());
    wake_times_[index] = wake_times_.back();
    shells.pop_back();
    wake_times_.pop_back();
  }
}

void HitFinder::place_targets(const Substep& substep) {
  targets_.resize(colliders_.size());
  ship_boxes_.clear();
  top_m_ = -Box::endless;
  for (std::size_t i = 0; i < colliders_.size(); ++i) {
    const ArmorCollider& collider = colliders_[i];
    Target& target = targets_[i];
    target.collider = &collider;
    target.start = collider.frame_at(substep.start_s());
    target.end = collider.frame_at(substep.end_s());
    const Box world =
        radius_m(collider.bounds()) > 0 ? world_bounds(collider.bounds(), target.start) : Box{};
    ship_boxes_.add(world);
    top_m_ = std::max(top_m_, world.max_m.y);
  }
}

void HitFinder::renew_legs(std::span<Shell> shells, std::span<const std::uint32_t> awake,
                           const ShellModels& shell_models, const Substep& substep) {
  renewed_.clear();
  for (const std::uint32_t index : awake) {
    const Shell& shell = shells[index];
    if (shell.medium == Medium::air && shell.leg.end_s < substep.end_s()) renewed_.push_back(index);
  }
  batch_.resize(renewed_.size());
  for (std::size_t i = 0; i < renewed_.size(); ++i) {
    Shell& shell = shells[renewed_[i]];
    const Drag& drag = shell_models[shell.shell_type].flight().drag;
    const double step_s = begin_next_leg(shell.leg, drag, substep);
    batch_.set(i, drag, shell.leg.start, step_s);
  }
  batch_.fly(shell_models.air());
  for (std::size_t i = 0; i < renewed_.size(); ++i) shells[renewed_[i]].leg.end = batch_[i];
}

void HitFinder::add_forecast(const Shell& shell, std::uint32_t place, const Substep& substep) {
  const Leg& leg = shell.leg;
  const bool is_launched = leg.start_s < substep.end_s();  // A later substep may launch it.
  if (!is_launched || shell.medium != Medium::air || shell.deadline_s <= substep.end_s() ||
      shell.is_entering()) {
    hit_flags_[place] = is_launched ? meets_other : meets_nothing;
    wake_times_[awake_[place]] = static_cast<std::uint8_t>(now_ + 1);
    return;
  }

  const Arc arc = arc_of(leg, substep.time_scale());
  const double splash_s = earliest_splash_s(leg, arc.dip_m(), substep);
  if (splash_s <= substep.end_s() && arc.position_m(share_of(leg, substep.end_s())).y < 0) {
    hit_flags_[place] = meets_other;
  }

  // With the ship frozen at its current pose, the chord of a leg that hits comes within this margin
  // of the armor. The margin covers the ship's movement, its frame's rotation and the arc's sag.
  const double sag_m = dot(arc.sag_m(), {1, 1, 1}) + slack_m;
  const double margin_m = 1.25 * speed_max_mps_ * (leg.end_s - substep.start_s()) +
                          0.5 * turn_max_rad_per_s_ * (substep.end_s() - substep.start_s()) *
                              length(leg.end.position_m - leg.start.position_m) +
                          sag_m;
  forecasts_.push_back({&shell, place, sag_m, margin_m, std::min(shell.deadline_s, splash_s)});
}

// Picks the legs that descend to within their margin of the tallest ship, and returns the box
// around each.
std::span<const Box> HitFinder::gather_low() {
  std::size_t count = 0;
  for (Forecast& forecast : forecasts_) {
    low_[count] = &forecast;
    reaches_[count] = bounds_of(chord_of(forecast.shell->leg)).padded(forecast.margin_m);
    count += reaches_[count].min_m.y <= top_m_ ? 1 : 0;
  }
  return std::span(reaches_).first(count);
}

void HitFinder::look_for_ships(const Substep& substep) {
  const auto reaches = gather_low();
  for (const BoxSet2d::IndexPair overlap : ship_boxes_.overlapping(reaches)) {
    Forecast& forecast = *low_[overlap.box()];
    Target& target = targets_[overlap.stored_box()];
    const ArmorCollider& collider = *target.collider;
    const Leg& leg = forecast.shell->leg;
    if (collider.ship_id() == forecast.shell->owner_id) continue;
    const std::optional<Stretch> close =
        collider.bounds()
            .padded(forecast.margin_m)
            .clip({target.start.ship_from_world(leg.start.position_m),
                   target.start.ship_from_world(leg.end.position_m)});
    if (forecast.comes_close(close, substep)) add_candidate(target, forecast, substep);
  }
}

void HitFinder::add_candidate(Target& target, const Forecast& forecast, const Substep& substep) {
  const ArmorCollider& collider = *target.collider;
  const Leg& leg = forecast.shell->leg;
  const auto [from_m, to_m] = segment_of(leg, substep);
  const Segment path_in_ship{leg.start_s > substep.start_s()
                                 ? collider.frame_at(leg.start_s).ship_from_world(from_m)
                                 : target.start.ship_from_world(from_m),
                             target.end.ship_from_world(to_m)};
  if (!collider.may_touch(path_in_ship)) return;
  target.paths.push_back(path_in_ship);
  target.candidates.push_back({forecast.place, std::max(leg.start_s, substep.start_s()),
                               (*shell_models_)[forecast.shell->shell_type].width_m()});
}

void HitFinder::look_for_land(const Substep& substep) {
  for (Forecast& forecast : forecasts_) {
    const Leg& leg = forecast.shell->leg;
    const Box reach = bounds_of(chord_of(leg)).padded(forecast.sag_m);
    const auto look_at = [&](const Island::Tile& tile) {
      if (forecast.comes_close(tile.bounds.padded(forecast.sag_m).clip(chord_of(leg)), substep) &&
          tile.mesh.count_crossings(segment_of(leg, substep)) > 0) {
        hit_flags_[forecast.place] = meets_other;
      }
    };
    map_->for_each_island_near(
        reach, [&](const Island& island) { island.for_each_tile_near(reach, look_at); });
  }
}

bool HitFinder::Forecast::comes_close(const std::optional<Stretch>& close, const Substep& substep) {
  if (!close || time_at(shell->leg, close->to) < substep.start_s()) return false;
  const double close_s = time_at(shell->leg, close->from);
  earliest_event_s = std::min(earliest_event_s, close_s);
  return close_s <= substep.end_s();
}

void HitFinder::set_wake_times(const Substep& substep) {
  for (const Forecast& forecast : forecasts_) {
    // A leg ends on a substep boundary, so that count is rounded. For an event, the shell wakes
    // slightly early.
    const double substeps =
        std::min((forecast.shell->leg.end_s - substep.start_s()) * substep.per_s() + 0.5,
                 (forecast.earliest_event_s - substep.start_s()) * substep.per_s() - 1e-4);
    wake_times_[awake_[forecast.place]] =
        static_cast<std::uint8_t>(now_ + static_cast<int>(std::clamp(substeps, 1.0, 255.0)));
  }
}

void HitFinder::test_candidates(const Substep& substep) {
  busy_.clear();
  for (Target& target : targets_) {
    if (!target.paths.empty()) busy_.push_back(&target);
  }
  // One class at a time, so that its hierarchies stay in cache.
  std::ranges::sort(busy_, {},
                    [](const Target* target) { return &target->collider->ship_class(); });
  for (Target* const target : busy_) {
    const ShipClass& ship_class = target->collider->ship_class();
    crossings_.resize(target->paths.size());
    ship_class.armor.count_crossings(target->paths, crossings_);
    near_turrets_.resize(std::max(near_turrets_.size(), ship_class.turrets.size()));
    for (std::uint32_t i = 0; i < crossings_.size(); ++i) {
      hit_flags_[target->candidates[i].place] |= armor_if_any(crossings_[i]);
      if (crossings_[i] > 0) continue;
      test_openings(ship_class, hull_part, target->paths[i], target->candidates[i]);
      target->collider->for_each_turret_near(
          target->paths[i], [&](std::uint32_t turret) { near_turrets_[turret].push_back(i); });
    }
    for (std::uint32_t turret = 0; turret < ship_class.turrets.size(); ++turret) {
      test_turret(*target, turret, substep);
    }
    segments_tested_ += target->paths.size();
    target->paths.clear();
    target->candidates.clear();
  }
}

void HitFinder::test_openings(const ShipClass& ship_class, ArmorPart part, const Segment& path,
                              const Candidate& candidate) {
  if (hit_flags_[candidate.place] != meets_nothing || candidate.width_m == 0) return;
  ship_class.openings(part).find(path, candidate.width_m, openings_);
  if (!openings_.empty()) hit_flags_[candidate.place] = meets_other;
}

void HitFinder::test_turret(const Target& target, std::uint32_t turret, const Substep& substep) {
  const ArmorCollider& collider = *target.collider;
  std::vector<std::uint32_t>& near = near_turrets_[turret];
  if (near.empty()) return;
  paths_in_turret_.clear();
  for (const std::uint32_t i : near) {
    paths_in_turret_.push_back(
        collider.path_in(turret, target.paths[i], target.candidates[i].from_s, substep.end_s()));
  }
  crossings_.resize(near.size());
  collider.armor(turret).count_crossings(paths_in_turret_, crossings_);
  for (std::size_t i = 0; i < crossings_.size(); ++i) {
    hit_flags_[target.candidates[near[i]].place] |= armor_if_any(crossings_[i]);
    test_openings(collider.ship_class(), turret, paths_in_turret_[i], target.candidates[near[i]]);
  }
  near.clear();
}

void HitFinder::gather_with_events() {
  pick(
      hit_flags_.size(),
      [hit_flags = hit_flags_.data()](std::size_t place) {
        return hit_flags[place] != meets_nothing;
      },
      with_events_);
  for (std::uint32_t& entry : with_events_) {
    segments_hit_ += hit_flags_[entry] & meets_armor;
    entry = awake_[entry];
    // Its path may change, which invalidates its wake time.
    wake_times_[entry] = static_cast<std::uint8_t>(now_ + 1);
  }
}

}  // namespace broadside
