#include "server/battle/shells/hit_finder.hpp"

#include <algorithm>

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

// The earliest time, from the end of this slice on, at which a leg could be under the sea's level.
double earliest_splash_s(const Leg& leg, double dip_m, const Slice& slice) {
  const double start_m = leg.start.position_m.y - dip_m - slack_m;
  const double end_m = leg.end.position_m.y - dip_m - slack_m;
  if (std::min(start_m, end_m) >= 0) return Box::endless;
  if (start_m + (end_m - start_m) * share_of(leg, slice.end_s()) < 0) return leg.start_s;
  return end_m < 0 ? time_at(leg, start_m / (start_m - end_m)) : Box::endless;
}

Segment chord_of(const Leg& leg) { return {leg.start.position_m, leg.end.position_m}; }

// The part of a leg that is in a slice.
Segment segment_of(const Leg& leg, const Slice& slice) {
  const Arc arc = arc_of(leg, slice.time_scale());
  return {arc.position_m(share_of(leg, std::max(leg.start_s, slice.start_s()))),
          arc.position_m(share_of(leg, slice.end_s()))};
}

void prefetch(const Shell& shell, std::size_t bytes) {
  constexpr std::size_t line_bytes = 64;
  const char* const first = reinterpret_cast<const char*>(&shell);
  for (std::size_t at = 0; at < bytes; at += line_bytes) __builtin_prefetch(first + at);
  __builtin_prefetch(first + bytes - 1);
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
  alarms_.resize(shells.size(), ++now_);
  awake_ = find_due(alarms_, now_, room_for_awake_);
  if (awake_.empty()) return {};
  place_targets(slice);

  finds_.assign(awake_.size(), meets_nothing);
  for (std::size_t first = 0; first < awake_.size(); first += group_size) {
    const std::size_t end = std::min(first + group_size, awake_.size());
    renew_legs(shells, awake_.subspan(first, end - first), armory, slice);
    outlooks_.clear();
    for (std::size_t place = first; place < end; ++place) {
      // One at a time, the next group's shells come from memory while there is work to do.
      if (place + group_size < awake_.size())
        prefetch(shells[awake_[place + group_size]], offsetof(Shell, leg) + sizeof(Leg));
      look_ahead(shells[awake_[place]], static_cast<std::uint32_t>(place), slice);
    }
    look_for_ships(slice);
    if (!tiles_.empty()) look_for_land(slice);
    set_alarms(slice);
  }
  test_approaches(slice);
  gather_eventful();
  return eventful_;
}

void HitFinder::remove(std::vector<Shell>& shells, std::span<const std::uint32_t> indices) {
  constexpr std::size_t lead = 8;
  for (std::size_t left = indices.size(); left-- > 0;) {
    if (left >= lead) prefetch(shells[indices[left - lead]], sizeof(Shell));
    const std::uint32_t index = indices[left];
    if (index + 1 < shells.size()) shells[index] = std::move(shells.back());
    alarms_[index] = alarms_.back();
    shells.pop_back();
    alarms_.pop_back();
  }
}

void HitFinder::place_targets(const Slice& slice) {
  targets_.resize(bodies_.size());
  footprints_.clear();
  top_m_ = -Box::endless;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const Body& body = bodies_[i];
    Target& target = targets_[i];
    target.body = &body;
    target.start = body.frame_at(slice.start_s());
    target.end = body.frame_at(slice.end_s());
    const Box world =
        radius_m(body.bounds()) > 0 ? world_bounds(body.bounds(), target.start) : Box{};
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

void HitFinder::look_ahead(const Shell& shell, std::uint32_t place, const Slice& slice) {
  const Leg& leg = shell.leg;
  const bool is_launched = leg.start_s < slice.end_s();  // Or else it is later in the tick.
  if (!is_launched || shell.medium != Medium::air || shell.deadline_s <= slice.end_s() ||
      shell.is_entering()) {
    finds_[place] = is_launched ? meets_other : meets_nothing;
    alarms_[awake_[place]] = static_cast<std::uint8_t>(now_ + 1);
    return;
  }

  const Arc arc = arc_of(leg, slice.time_scale());
  const double splash_s = earliest_splash_s(leg, arc.dip_m(), slice);
  if (splash_s <= slice.end_s() && arc.position_m(share_of(leg, slice.end_s())).y < 0) {
    finds_[place] = meets_other;
  }

  // Seen from a ship held still where it is now, a segment that hits lies within this of the
  // armor, and the chord does: the ship moves on, its frame turns under the segment, the arc sags.
  const double sag_m = dot(arc.sag_m(), {1, 1, 1}) + slack_m;
  const double margin_m = 1.25 * speed_max_mps_ * (leg.end_s - slice.start_s()) +
                          0.5 * turn_max_rad_per_s_ * (slice.end_s() - slice.start_s()) *
                              length(leg.end.position_m - leg.start.position_m) +
                          sag_m;
  outlooks_.push_back({&shell, place, sag_m, margin_m, std::min(shell.deadline_s, splash_s)});
}

// Picks the legs that come within their margin of a height, and returns the box around each.
std::span<const Box> HitFinder::gather_low(double top_m, double Outlook::*margin_m) {
  std::size_t count = 0;
  for (Outlook& outlook : outlooks_) {
    low_[count] = &outlook;
    reaches_[count] = bounds_of(chord_of(outlook.shell->leg)).padded(outlook.*margin_m);
    count += reaches_[count].min_m.y <= top_m ? 1 : 0;
  }
  return std::span(reaches_).first(count);
}

void HitFinder::look_for_ships(const Slice& slice) {
  const auto reaches = gather_low(top_m_, &Outlook::margin_m);
  for (const Footprints::Overlap overlap : footprints_.overlapping(reaches)) {
    Outlook& outlook = *low_[overlap.box()];
    Target& target = targets_[overlap.footprint()];
    const Body& body = *target.body;
    const Leg& leg = outlook.shell->leg;
    if (body.ship_id() == outlook.shell->owner_id) continue;
    const std::optional<Stretch> close =
        body.bounds()
            .padded(outlook.margin_m)
            .clip({target.start.ship_from_world(leg.start.position_m),
                   target.start.ship_from_world(leg.end.position_m)});
    if (outlook.comes_close(close, slice)) approach(target, outlook, slice);
  }
}

void HitFinder::approach(Target& target, const Outlook& outlook, const Slice& slice) {
  const Body& body = *target.body;
  const Leg& leg = outlook.shell->leg;
  const auto [from_m, to_m] = segment_of(leg, slice);
  const Segment path_in_ship{leg.start_s > slice.start_s()
                                 ? body.frame_at(leg.start_s).ship_from_world(from_m)
                                 : target.start.ship_from_world(from_m),
                             target.end.ship_from_world(to_m)};
  if (!body.may_touch(path_in_ship)) return;
  target.paths.push_back(path_in_ship);
  target.approaches.push_back({outlook.place, std::max(leg.start_s, slice.start_s())});
}

void HitFinder::look_for_land(const Slice& slice) {
  const auto reaches = gather_low(land_top_m_, &Outlook::sag_m);
  for (const Footprints::Overlap overlap : tile_footprints_.overlapping(reaches)) {
    Outlook& outlook = *low_[overlap.box()];
    const Island::Tile& tile = *tiles_[overlap.footprint()];
    const Leg& leg = outlook.shell->leg;
    if (outlook.comes_close(tile.bounds.padded(outlook.sag_m).clip(chord_of(leg)), slice) &&
        tile.mesh.count_crossings(segment_of(leg, slice)) > 0) {
      finds_[outlook.place] = meets_other;
    }
  }
}

bool HitFinder::Outlook::comes_close(const std::optional<Stretch>& close, const Slice& slice) {
  if (!close || time_at(shell->leg, close->to) < slice.start_s()) return false;
  const double close_s = time_at(shell->leg, close->from);
  danger_s = std::min(danger_s, close_s);
  return close_s <= slice.end_s();
}

void HitFinder::set_alarms(const Slice& slice) {
  for (const Outlook& outlook : outlooks_) {
    // A leg ends where a slice starts, so that count is rounded; danger is met a hair early.
    const double slices =
        std::min((outlook.shell->leg.end_s - slice.start_s()) * slice.per_s() + 0.5,
                 (outlook.danger_s - slice.start_s()) * slice.per_s() - 1e-4);
    alarms_[awake_[outlook.place]] =
        static_cast<std::uint8_t>(now_ + static_cast<int>(std::clamp(slices, 1.0, 255.0)));
  }
}

void HitFinder::test_approaches(const Slice& slice) {
  busy_.clear();
  for (Target& target : targets_) {
    if (!target.paths.empty()) busy_.push_back(&target);
  }
  // One class at a time, so that its hierarchies stay in cache.
  std::ranges::sort(busy_, {}, [](const Target* target) { return &target->body->ship_class(); });
  for (Target* const target : busy_) {
    const ShipClass& ship_class = target->body->ship_class();
    crossings_.resize(target->paths.size());
    ship_class.armor.count_crossings(target->paths, crossings_);
    for (std::size_t i = 0; i < crossings_.size(); ++i) {
      finds_[target->approaches[i].place] |= armor_if_any(crossings_[i]);
    }
    for (std::uint32_t turret = 0; turret < ship_class.turrets.size(); ++turret) {
      test_turret(*target, turret, slice);
    }
    segments_tested_ += target->paths.size();
    target->paths.clear();
    target->approaches.clear();
  }
}

void HitFinder::test_turret(const Target& target, std::uint32_t turret, const Slice& slice) {
  const Body& body = *target.body;
  pick(
      target.paths.size(), [&](std::size_t i) { return body.may_touch(target.paths[i], turret); },
      near_turret_);
  paths_in_turret_.clear();
  for (const std::uint32_t i : near_turret_) {
    paths_in_turret_.push_back(
        body.path_in(turret, target.paths[i], target.approaches[i].from_s, slice.end_s()));
  }
  crossings_.resize(near_turret_.size());
  body.armor(turret).count_crossings(paths_in_turret_, crossings_);
  for (std::size_t i = 0; i < crossings_.size(); ++i) {
    finds_[target.approaches[near_turret_[i]].place] |= armor_if_any(crossings_[i]);
  }
}

void HitFinder::gather_eventful() {
  pick(
      finds_.size(),
      [finds = finds_.data()](std::size_t place) { return finds[place] != meets_nothing; },
      eventful_);
  for (std::uint32_t& entry : eventful_) {
    segments_hit_ += finds_[entry] & meets_armor;
    entry = awake_[entry];
    // Its path may change, and what was worked out for the old one is void.
    alarms_[entry] = static_cast<std::uint8_t>(now_ + 1);
  }
}

}  // namespace broadside
