#include "server/hit_feed/hit_feed.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/wire/vectors.hpp"

namespace broadside {
namespace {

// These enums have a default in this file, because a newer server may send unknown values.
static_assert(v1::ShellKind_MAX == v1::SHELL_KIND_TORPEDO &&
                  v1::PlateOutcome_MAX == v1::PLATE_OUTCOME_STOPPED &&
                  v1::EndReason_MAX == v1::END_REASON_DUD &&
                  v1::SinkingCause_MAX == v1::SINKING_CAUSE_CAPSIZED &&
                  v1::DamageClass_MAX == v1::DAMAGE_CLASS_OVERPENETRATION &&
                  v1::CompartmentChange_MAX == v1::COMPARTMENT_CHANGE_MODULE_RESTORED &&
                  v1::DamageCause_MAX == v1::DAMAGE_CAUSE_TORPEDO,
              "Add the new value to its list or switch in this file.");

// Each list is in the order of its enum. The first word also stands for a value that is not known.
std::string_view word_at(int value, std::initializer_list<std::string_view> words) {
  return words.begin()[value > 0 && value < std::ssize(words) ? value : 0];
}

std::string_view word_for(v1::ShellKind kind) {
  return word_at(kind, {"shell", "AP", "HE", "SAP", "torpedo"});
}

std::string_view word_for(v1::PlateOutcome outcome) {
  return word_at(outcome, {"hit", "through", "ricochet", "stopped"});
}

std::string_view word_for(v1::EndReason reason) {
  return word_at(reason, {"ended", "burst", "ended", "splash", "struck land", "expired", "dud"});
}

std::string_view word_for(v1::DamageClass damage_class) {
  return word_at(damage_class, {"hit", "citadel", "penetration", "overpenetration"});
}

constexpr std::string_view into_water = "into the water";

// What was unusual about a hit, in parentheses; empty if nothing was.
std::string notes_on(const v1::PlateHit& hit) {
  std::vector<std::string> notes;
  if (hit.has_opening_mm())
    notes.push_back(fmt::format("did not fit a gap of {:.3g} mm", hit.opening_mm()));
  if (hit.path_mm() > 0)
    notes.push_back(fmt::format("by its edge, a path of {:.0f} mm", hit.path_mm()));
  if (hit.uncapped_extra_share() > 0) {
    notes.push_back(fmt::format("no cap, so {:.0f}% thicker", 100 * hit.uncapped_extra_share()));
  }
  if (hit.turn_deg() > 0.5) notes.push_back(fmt::format("turned {:.0f}°", hit.turn_deg()));
  if (hit.loses_cap()) notes.emplace_back("lost its cap");
  if (hit.breaks_up()) notes.emplace_back("broke up");
  return notes.empty() ? "" : fmt::format(" ({})", fmt::join(notes, "; "));
}

std::string describe(const v1::WaterEntered& entered) {
  if (!entered.has_skip_velocity_mps()) return std::string(into_water);
  return fmt::format("skipped off the water at {:.1f}°", entered.fall_deg());
}

// The angle is left out where it cannot have mattered, which keeps a line of many plates short.
std::string describe(const v1::PlateHit& hit) {
  const bool with_ease = hit.outcome() == v1::PLATE_OUTCOME_PENETRATED &&
                         hit.ricochet_chance() == 0 &&
                         hit.effective_mm() < hit.penetration_mm() / 4;
  const std::string angle = with_ease ? "" : fmt::format(" at {:.0f}°", hit.obliquity_deg());
  return fmt::format("{} {:.4g} mm{} {}{}", printable(hit.plate()), hit.thickness_mm(), angle,
                     word_for(hit.outcome()), notes_on(hit));
}

std::string describe(const v1::DamageDealt& damage) {
  const bool sunk = damage.has_hit_points_left() && damage.hit_points_left() <= 0;
  if (damage.cause() == v1::DAMAGE_CAUSE_TORPEDO) {
    return fmt::format("{:.0f} damage{}", damage.amount(), sunk ? ", sunk" : "");
  }
  return fmt::format("{} in {}, {:.0f} damage{}", word_for(damage.damage_class()),
                     printable(damage.compartment()), damage.amount(), sunk ? ", sunk" : "");
}

std::string describe(const v1::TorpedoHit& hit, v1::EndReason reason) {
  std::string text = fmt::format("{} on {}", word_for(reason), printable(hit.plate()));
  if (hit.vitals().empty()) return text;
  double plates_mm = 0;
  for (const v1::TorpedoPlate& plate : hit.plates()) plates_mm += plate.thickness_mm();
  return text + fmt::format(", {:.1f} m and {:.4g} mm of plate from {}, for {:.0f}%", hit.depth_m(),
                            plates_mm, printable(hit.vitals()), 100 * hit.damage_share());
}

std::string describe(const v1::CompartmentChanged& changed) {
  const std::string name = printable(changed.compartment());
  switch (changed.change()) {
    case v1::COMPARTMENT_CHANGE_FIRE_STARTED:
      return name + " on fire";
    case v1::COMPARTMENT_CHANGE_FLOODING_STARTED:
      return name + " flooding";
    case v1::COMPARTMENT_CHANGE_MODULE_DESTROYED:
      return name + " destroyed";
    default:
      return name + " out of action";
  }
}

std::string cause_of_loss(const v1::DamageDealt& damage) {
  switch (damage.cause()) {
    case v1::DAMAGE_CAUSE_FIRE:
      return ": " + printable(damage.compartment()) + " burned";
    case v1::DAMAGE_CAUSE_DETONATION:
      return ": " + printable(damage.compartment()) + " blew up";
    case v1::DAMAGE_CAUSE_RAMMING:
      return " after the collision";
    case v1::DAMAGE_CAUSE_TORPEDO:
      return " by a torpedo";
    case v1::DAMAGE_CAUSE_DIRECTOR:
      return " by the director's order";
    default:
      return "";
  }
}

std::string describe_range(double range_m) {
  return range_m < 999.5 ? fmt::format("{:.0f} m", range_m)
                         : fmt::format("{:.1f} km", range_m / 1000);
}

void add_ending(const v1::ShellEnded& ended, std::vector<std::string>& steps) {
  const v1::EndReason reason = ended.reason();
  const bool is_in_water = !steps.empty() && steps.back() == into_water;
  if (is_in_water && reason == v1::END_REASON_SPLASH) {
    steps.back() = word_for(reason);
  } else if (is_in_water && reason == v1::END_REASON_BURST && ended.point_m().y() == 0) {
    steps.back() = "burst on the water as a near miss";
  } else if (reason != v1::END_REASON_STOPPED) {  // The last plate already says so.
    steps.emplace_back(word_for(reason));
  }
  // A faulty fuze lessens the damage however the shell ends.
  if (ended.has_faulty_fuze() && reason != v1::END_REASON_DUD) steps.emplace_back("dud");
}

}  // namespace

void HitFeed::ShellHistory::reach(const v1::Vec3& point_m) {
  if (!range_m) range_m = level_length(from_wire(point_m) - from_m);
}

HitFeed::Victim& HitFeed::ShellHistory::victim(std::uint32_t ship_id) {
  const auto known = std::ranges::find(victims, ship_id, &Victim::ship_id);
  return known != victims.end() ? *known : victims.emplace_back(Victim{ship_id, "no damage"});
}

HitFeed::HitFeed(const v1::Content& content, Misses misses) : misses_(misses) {
  for (const v1::ShellType& type : content.shell_types()) {
    shell_labels_[type.name()] =
        fmt::format("{:.4g} mm {}", type.caliber_mm(), word_for(type.kind()));
  }
}

void HitFeed::add(const v1::Event& event) {
  switch (event.kind_case()) {
    case v1::Event::kShipJoined:
      ship_names_[event.ship_joined().ship_id()] = printable(event.ship_joined().player_name());
      break;
    case v1::Event::kShellFired:
      begin({event.shell_fired().shell_id(), 0}, event.shell_fired());
      break;
    case v1::Event::kPlateHit:
      if (ShellHistory* const shell = find(event.plate_hit().shell_id())) {
        shell->reach(event.plate_hit().point_m());
        shell->steps.push_back(describe(event.plate_hit()));
        shell->victim(event.plate_hit().ship_id());
      }
      break;
    case v1::Event::kWaterEntered:
      if (ShellHistory* const shell = find(event.water_entered().shell_id())) {
        shell->reach(event.water_entered().point_m());
        shell->steps.push_back(describe(event.water_entered()));
      }
      break;
    case v1::Event::kShellEnded:
      if (ShellHistory* const shell = find(event.shell_ended().shell_id())) {
        shell->reach(event.shell_ended().point_m());
        shell->ended_s = event.time_s();
        add_ending(event.shell_ended(), shell->steps);
        ended_.emplace_back(event.shell_ended().shell_id(), 0);
      }
      break;
    case v1::Event::kTorpedoSeen:
      begin({0, event.torpedo_seen().torpedo_id()}, event.torpedo_seen());
      break;
    case v1::Event::kTorpedoEnded:
      end(event.torpedo_ended(), event.time_s());
      break;
    case v1::Event::kDamageDealt:
      if (ShellHistory* const shell =
              find(event.damage_dealt().shell_id(), event.damage_dealt().torpedo_id())) {
        shell->victim(event.damage_dealt().ship_id()).damage = describe(event.damage_dealt());
      } else if (event.damage_dealt().cause() != v1::DAMAGE_CAUSE_SHELL) {
        add_other_damage(event);
      }
      break;
    case v1::Event::kCompartmentChanged:
      if (ShellHistory* const shell = find(event.compartment_changed().shell_id(),
                                           event.compartment_changed().torpedo_id())) {
        const v1::CompartmentChanged& changed = event.compartment_changed();
        shell->victim(changed.ship_id()).effects += ", " + describe(changed);
      }
      break;
    case v1::Event::kShipsCollided:
      add_collision(event);
      break;
    case v1::Event::kShipSunk:
      add_sinking(event);
      break;
    case v1::Event::kShipSpotted:
    case v1::Event::kShipLost:
    case v1::Event::kShipHealed:
    case v1::Event::kConsumableUsed:
    case v1::Event::kSmokeSeen:
    case v1::Event::kShipRemoved:
    case v1::Event::kPhaseChanged:
    case v1::Event::kMatchStarted:
    case v1::Event::kZoneChanged:
    case v1::Event::kPointsChanged:
    case v1::Event::kValueChanged:
    case v1::Event::kMatchEnded:
    case v1::Event::KIND_NOT_SET:
      break;
  }
}

std::vector<HitFeed::Line> HitFeed::take_lines() {
  std::vector<Line> lines;
  for (const Key& key : ended_) {
    const auto history = histories_.extract(key);
    if (history && (misses_ == Misses::include || !history.mapped().victims.empty())) {
      lines.push_back({history.mapped().ended_s, key.first, describe_shell(history.mapped())});
    }
  }
  ended_.clear();
  lines.insert(lines.end(), other_lines_.begin(), other_lines_.end());
  other_lines_.clear();
  std::ranges::stable_sort(lines, {}, &Line::time_s);
  return lines;
}

// Damage from any other cause than a shell gets a line only if it sinks the ship.
void HitFeed::add_other_damage(const v1::Event& event) {
  const v1::DamageDealt& damage = event.damage_dealt();
  if (!damage.has_hit_points_left() || damage.hit_points_left() > 0) return;
  if (damage.cause() == v1::DAMAGE_CAUSE_FLOODING) return;  // `ship_sunk` gives that line.
  other_lines_.push_back(
      {event.time_s(), 0, ship_name(damage.ship_id()) + " sinks" + cause_of_loss(damage)});
}

void HitFeed::add_sinking(const v1::Event& event) {
  const v1::ShipSunk& sunk = event.ship_sunk();
  const bool capsized = sunk.cause() == v1::SINKING_CAUSE_CAPSIZED;
  if (!capsized && sunk.cause() != v1::SINKING_CAUSE_FOUNDERED) return;
  other_lines_.push_back(
      {event.time_s(), 0,
       fmt::format("{} sinks by flooding: it {}{}", ship_name(sunk.ship_id()),
                   capsized ? "capsized" : "foundered",
                   sunk.attacker_id() == 0 ? "" : ", holed by " + ship_name(sunk.attacker_id()))});
}

void HitFeed::add_collision(const v1::Event& event) {
  const v1::ShipsCollided& collision = event.ships_collided();
  const std::string what = collision.other_ship_id() == 0
                               ? "runs aground"
                               : "collides with " + ship_name(collision.other_ship_id());
  other_lines_.push_back({event.time_s(), 0,
                          fmt::format("{} {} at {:.0f} m/s", ship_name(collision.ship_id()), what,
                                      collision.closing_speed_mps())});
}

void HitFeed::begin(Key key, const auto& launch) {
  const auto label = shell_labels_.find(launch.shell_type());
  histories_[key] = {
      .shell = label != shell_labels_.end() ? label->second : printable(launch.shell_type()),
      .attacker_id = launch.ship_id(),
      .from_m = from_wire(launch.from_m())};
}

void HitFeed::end(const v1::TorpedoEnded& ended, double time_s) {
  ShellHistory* const torpedo = find(0, ended.torpedo_id());
  if (torpedo == nullptr) return;
  torpedo->reach(ended.point_m());
  torpedo->ended_s = time_s;
  if (ended.has_hit()) {
    torpedo->steps.push_back(describe(ended.hit(), ended.reason()));
    torpedo->victim(ended.hit().ship_id());
  } else {
    torpedo->steps.emplace_back(word_for(ended.reason()));
  }
  ended_.emplace_back(0, ended.torpedo_id());
}

HitFeed::ShellHistory* HitFeed::find(std::uint32_t shell_id, std::uint32_t torpedo_id) {
  const auto history = histories_.find({shell_id, torpedo_id});
  return history != histories_.end() ? &history->second : nullptr;
}

std::string HitFeed::ship_name(std::uint32_t ship_id) const {
  const auto name = ship_names_.find(ship_id);
  return name != ship_names_.end() && !name->second.empty() ? name->second
                                                            : fmt::format("ship {}", ship_id);
}

std::string HitFeed::describe_shell(const ShellHistory& history) const {
  std::string text = fmt::format("{}, {}: {}", history.shell, describe_range(*history.range_m),
                                 fmt::join(history.steps, ", "));
  const std::string attacker = history.attacker_id != 0 ? ship_name(history.attacker_id) + " " : "";
  for (const Victim& victim : history.victims) {
    text += fmt::format(" | {}hit {}: {}{}", attacker, ship_name(victim.ship_id), victim.damage,
                        victim.effects);
  }
  return text;
}

}  // namespace broadside
