#include "server/battle/hit_finder.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "server/battle/leg.hpp"

namespace broadside {
namespace {

// Shells are worked on this many at a time, so that they stay in cache from one pass to the next.
constexpr std::size_t group_size = 64;

Box world_bounds(const Box& bounds, const Frame& frame) {
  Box world;
  for (const double x : {bounds.min_m.x, bounds.max_m.x}) {
    for (const double y : {bounds.min_m.y, bounds.max_m.y}) {
      for (const double z : {bounds.min_m.z, bounds.max_m.z}) {
        world.add(frame.world_from_ship({x, y, z}));
      }
    }
  }
  return world;
}

// The earliest time at which a leg that sags this much could be under the sea's level.
double earliest_splash_s(const Leg& leg, double sag_m) {
  const double start_m = leg.start.position_m.y - sag_m - slack_m;
  const double end_m = leg.end.position_m.y - sag_m - slack_m;
  if (start_m < 0) return leg.start_s;
  return end_m < 0 ? time_at(leg, start_m / (start_m - end_m)) : Box::endless;
}

void prefetch(const Shell& shell) {
  __builtin_prefetch(&shell.id);
  __builtin_prefetch(&shell.leg.start.velocity_mps);
  __builtin_prefetch(&shell.leg.end.velocity_mps.z);
}

}  // namespace

void HitFinder::watch_land(std::span<const Island> islands) {
  for (const Island& island : islands) {
    for (const Island::Tile& tile : island.tiles()) {
      tiles_.push_back(&tile);
      tile_footprints_.add(tile.bounds);
      land_top_m_ = std::max(land_top_m_, tile.bounds.max_m.y);
    }
  }
}

void HitFinder::watch(std::span<const Body> bodies, const Slice& slice) {
  bodies_ = bodies;
  bool surprised = false;
  double speed_mps = 0;
  double turn_rad_per_s = 0;
  for (const Body& body : bodies) {
    if (last_poses_.size() <= body.ship_id()) last_poses_.resize(body.ship_id() + 1);
    surprised |= last_poses_[body.ship_id()] != body.before();
    last_poses_[body.ship_id()] = body.after();
    speed_mps = std::max(speed_mps, body.speed_max_mps());
    turn_rad_per_s = std::max(turn_rad_per_s, body.turn_max_rad_per_s());
  }
  if (!surprised && speed_mps <= speed_max_mps_ && turn_rad_per_s <= turn_max_rad_per_s_) return;

  // With some room, so that a ship which is gathering way seldom wakes everything.
  speed_max_mps_ = speed_mps * 1.1 + 3;
  turn_max_rad_per_s_ = turn_rad_per_s * 1.1 + 0.02;
  // The margin in look_ahead holds for turns up to this; past it, every shell is near every ship.
  if (turn_max_rad_per_s_ / slice.per_s() > 0.5) speed_max_mps_ = 1e12;
  alarms_.clear();  // A shell without an alarm is awake.
}

// In a unity build GCC runs out of its budget for inlining, and would call each sum of vectors.
[[gnu::flatten]] std::span<const std::uint32_t> HitFinder::advance(std::vector<Shell>& shells,
                                                                   const Armory& armory,
                                                                   const Slice& slice) {
  eventful_.clear();
  alarms_.resize(shells.size(), ++now_);
  if (shells.empty()) return {};
  place_targets(slice);

  find_awake();
  for (std::size_t first = 0; first < awake_.size(); first += group_size) {
    const std::size_t end = std::min(first + group_size, awake_.size());
    renew_legs(shells, std::span(awake_).subspan(first, end - first), armory, slice);
    for (std::size_t i = first; i < end; ++i) {
      // One at a time, the next group's shells come from memory while there is work to do.
      if (i + group_size < awake_.size()) prefetch(shells[awake_[i + group_size]]);
      const std::uint32_t index = awake_[i];
      alarms_[index] = static_cast<std::uint8_t>(now_ + look_ahead(shells[index], index, slice));
    }
  }
  test_approaches(slice);

  std::sort(eventful_.begin(), eventful_.end());
  eventful_.erase(std::unique(eventful_.begin(), eventful_.end()), eventful_.end());
  // Their paths may change, and what was worked out for the old ones is void.
  for (const std::uint32_t index : eventful_) alarms_[index] = static_cast<std::uint8_t>(now_ + 1);
  return eventful_;
}

void HitFinder::remove(std::vector<Shell>& shells, std::span<const std::uint32_t> indices) {
  for (const std::uint32_t index : std::views::reverse(indices)) {
    if (index + 1 < shells.size()) shells[index] = std::move(shells.back());
    alarms_[index] = alarms_.back();
    shells.pop_back();
    alarms_.pop_back();
  }
}

void HitFinder::find_awake() {
  awake_.clear();
  const std::uint8_t* const first = alarms_.data();
  for (std::size_t next = 0; next < alarms_.size();) {
    const void* const due = std::memchr(first + next, now_, alarms_.size() - next);
    if (due == nullptr) break;
    awake_.push_back(static_cast<std::uint32_t>(static_cast<const std::uint8_t*>(due) - first));
    next = awake_.back() + 1;
  }
}

void HitFinder::place_targets(const Slice& slice) {
  targets_.clear();
  footprints_.clear();
  top_m_ = -Box::endless;
  for (const Body& body : bodies_) {
    if (radius_m(body.bounds()) == 0) continue;
    const Target& target = targets_.emplace_back(
        Target{&body, body.frame_at(slice.start_s()), body.frame_at(slice.end_s())});
    const Box world = world_bounds(body.bounds(), target.start);
    footprints_.add(world);
    top_m_ = std::max(top_m_, world.max_m.y);
  }
}

void HitFinder::renew_legs(std::span<Shell> shells, std::span<const std::uint32_t> awake,
                           const Armory& armory, const Slice& slice) {
  renewed_.clear();
  for (const std::uint32_t index : awake) {
    const Shell& shell = shells[index];
    if (shell.medium == Medium::air && shell.leg.end_s < slice.end_s()) renewed_.push_back(index);
  }
  batch_.resize(renewed_.size());
  for (std::size_t i = 0; i < renewed_.size(); ++i) {
    Shell& shell = shells[renewed_[i]];
    const Drag& drag = armory[shell.shell_type].flight().drag;
    const double step_s = begin_next_leg(shell.leg, drag, slice);
    batch_.set(i, drag, shell.leg.start, step_s);
  }
  batch_.fly(armory.air());
  for (std::size_t i = 0; i < renewed_.size(); ++i) shells[renewed_[i]].leg.end = batch_[i];
}

// Notes what the shell may meet in this slice, and returns how many slices on it must next be
// looked at.
int HitFinder::look_ahead(const Shell& shell, std::uint32_t index, const Slice& slice) {
  const Leg& leg = shell.leg;
  if (leg.start_s >= slice.end_s()) return 1;  // It is launched later in the tick.
  if (shell.medium != Medium::air || shell.deadline_s <= slice.end_s()) {
    eventful_.push_back(index);
    return 1;
  }

  const Arc arc = arc_of(leg, slice.time_scale());
  const Vec3 sag_m = arc.sag_m();
  double danger_s = std::min(shell.deadline_s, earliest_splash_s(leg, sag_m.y));
  if (danger_s <= slice.end_s() && arc.position_m(share_of(leg, slice.end_s())).y < 0) {
    eventful_.push_back(index);
  }

  // Seen from a ship held still where it is now, a segment that hits lies within this of the
  // armor, and the chord does: the ship moves on, its frame turns under the segment, the arc sags.
  const Segment chord{leg.start.position_m, leg.end.position_m};
  const double margin_m = 1.25 * speed_max_mps_ * (leg.end_s - slice.start_s()) +
                          0.5 * turn_max_rad_per_s_ * (slice.end_s() - slice.start_s()) *
                              length(chord.to_m - chord.from_m) +
                          sag_m.x + sag_m.y + sag_m.z;
  Box reach{chord.from_m, chord.from_m};
  reach.add(chord.to_m);
  if (reach.min_m.y - margin_m <= top_m_) {
    for (const std::uint32_t near : footprints_.overlapping(reach.padded(margin_m))) {
      const Target& target = targets_[near];
      if (target.body->ship_id() == shell.owner) continue;
      const std::optional<Stretch> close = target.body->bounds().padded(margin_m).clip(
          {target.start.ship_from_world(chord.from_m), target.start.ship_from_world(chord.to_m)});
      if (!close || time_at(leg, close->to) < slice.start_s()) continue;
      const double close_s = time_at(leg, close->from);
      danger_s = std::min(danger_s, close_s);
      if (close_s <= slice.end_s()) approach(shell, index, target, slice);
    }
  }

  if (reach.min_m.y - sag_m.y <= land_top_m_) {
    danger_s = std::min(danger_s, look_for_land(shell, index, slice));
  }

  // A leg ends where a slice starts, so that count is rounded; danger is met a hair early.
  const double slices = std::min((leg.end_s - slice.start_s()) * slice.per_s() + 0.5,
                                 (danger_s - slice.start_s()) * slice.per_s() - 1e-4);
  return static_cast<int>(std::clamp(slices, 1.0, 255.0));
}

// Returns the earliest time at which the shell's leg could meet land.
double HitFinder::look_for_land(const Shell& shell, std::uint32_t index, const Slice& slice) {
  const Leg& leg = shell.leg;
  const Arc arc = arc_of(leg, slice.time_scale());
  const Segment chord{leg.start.position_m, leg.end.position_m};
  const double margin_m = dot(arc.sag_m(), {1, 1, 1}) + slack_m;
  const Box reach = bounds_of(std::array{chord.from_m, chord.to_m}).padded(margin_m);
  double danger_s = Box::endless;
  for (const std::uint32_t near : tile_footprints_.overlapping(reach)) {
    const std::optional<Stretch> close = tiles_[near]->bounds.padded(margin_m).clip(chord);
    if (!close || time_at(leg, close->to) < slice.start_s()) continue;
    danger_s = std::min(danger_s, time_at(leg, close->from));
    if (time_at(leg, close->from) > slice.end_s()) continue;
    const Segment path{arc.position_m(share_of(leg, std::max(leg.start_s, slice.start_s()))),
                       arc.position_m(share_of(leg, slice.end_s()))};
    if (tiles_[near]->mesh.is_crossed_by(path)) eventful_.push_back(index);
  }
  return danger_s;
}

void HitFinder::approach(const Shell& shell, std::uint32_t index, const Target& target,
                         const Slice& slice) {
  const Leg& leg = shell.leg;
  const Body& body = *target.body;
  const Arc arc = arc_of(leg, slice.time_scale());
  const Vec3 from_m =
      leg.start_s > slice.start_s()
          ? body.frame_at(leg.start_s).ship_from_world(leg.start.position_m)
          : target.start.ship_from_world(arc.position_m(share_of(leg, slice.start_s())));
  const Segment path{from_m,
                     target.end.ship_from_world(arc.position_m(share_of(leg, slice.end_s())))};
  if (body.may_touch(path)) {
    approaches_.push_back({path, std::max(leg.start_s, slice.start_s()), &body, index});
  }
}

void HitFinder::test_approaches(const Slice& slice) {
  segments_tested_ += approaches_.size();
  // One class at a time, so that its hierarchies stay in cache.
  for (auto rest = approaches_.begin(); rest != approaches_.end();) {
    const ShipClass* const ship_class = &rest->body->ship_class();
    const auto others = std::partition(rest, approaches_.end(), [&](const Approach& next) {
      return &next.body->ship_class() == ship_class;
    });
    for (; rest != others; ++rest) {
      const Body& body = *rest->body;
      const auto is_crossed = [&](Part part, const Segment& path) {
        return body.armor(part).is_crossed_by(path);
      };
      if (!body.any_part(rest->path_in_ship, rest->from_s, slice.end_s(), is_crossed)) continue;
      eventful_.push_back(rest->shell);
      ++segments_hit_;
    }
  }
  approaches_.clear();
}

}  // namespace broadside
