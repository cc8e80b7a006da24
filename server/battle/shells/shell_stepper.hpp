#pragma once

#include <span>
#include <vector>

#include "server/battle/damage/damage.hpp"
#include "server/battle/shells/compartment_lookup.hpp"
#include "server/battle/shells/hit_effects.hpp"
#include "server/battle/shells/substep.hpp"

namespace broadside {

// What surrounds a shell during one substep, and the lists that its results are added to.
struct SubstepContext {
  const BattleSettings& settings;
  std::uint32_t tick;
  const Substep& substep;
  std::span<const ArmorCollider> colliders;  // In order of id.
  std::vector<Event>& events;
  PendingHits& pending;
  const Map* map = nullptr;
};

enum class StepResult { in_flight, ended };

// Takes one shell through one substep: plate after plate, into the sea and out of it, to its burst.
// This defines what a shell does. HitFinder only skips the substeps in which it does nothing.
class ShellStepper {
 public:
  ShellStepper(Shell& shell, const ShellModel& model, const SubstepContext& context)
      : shell_(shell),
        model_(model),
        rules_(model.rules()),
        context_(context),
        time_scale_(context.settings.time_scale),
        obstacles_(context.colliders, shell.owner_id, model.width_m()),
        compartments_(obstacles_) {}

  StepResult run();

 private:
  // The path: shell_stepper.cpp.
  FlightState state_at(double time_s) const;
  Waypoint waypoint_at(double time_s) const;
  Vec3 relative_velocity_mps(const Waypoint& at, const ArmorCollider& ship, ArmorPart part) const;
  void start_leg(const Waypoint& at, Vec3 velocity_mps);
  void fly_one_segment();
  bool fly_to(const Waypoint& goal);
  double first_land(const Waypoint& to) const;
  bool is_leaving(const Contact& contact) const;

  // Plates: impacts_and_fuze.cpp.
  struct Hit {
    PlateVerdict verdict;
    Waypoint at;
    Vec3 heading;  // The way that the shell came, relative to the plate.
    Vec3 heading_out;
    Vec3 velocity_out_mps;
  };
  void cross_gap(Gap gap);
  bool is_met_already(const Contact& contact) const;
  bool may_leave_hole(const Gap& gap, const Hit& hit) const;
  void bounce(const Gap& gap, Vec3 velocity_mps);
  bool is_same_ricochet(const Contact& contact) const;
  void continue_ricochet(const Gap& gap);
  void leave_hole(const Gap& gap, const Hit& hit, const Waypoint& beyond);
  void end_at_plate(const Gap& gap, const Contact& contact, const Hit& hit);
  Hit strike(const Contact& contact, Vec3 velocity_mps, bool has_room_to_turn);
  void arm_fuze(double time_s);

  // The sea: sea_and_compartments.cpp.
  std::optional<Waypoint> surface_before(const Waypoint& end) const;
  void meet_sea(Vec3 velocity_mps);
  void go_below(const Waypoint& probe);
  void check_medium();
  Medium medium_at(const Waypoint& at, const Waypoint& probe) const;

  // Compartments: sea_and_compartments.cpp.
  // Where a shell's medium changes at a compartment's surface, with no plate there.
  struct MediumChange {
    const ArmorCollider* collider;
    Waypoint at;
    Vec3 heading;
    Waypoint probe;
  };
  std::optional<MediumChange> follow_compartments(const Waypoint& to, double along_max);
  void cross_surface(const MediumChange& change);
  Waypoint probe_ahead(const Waypoint& from, Vec3 heading) const;
  std::optional<Waypoint> probe_in_the_open(const Waypoint& from, Vec3 heading) const;
  std::optional<Waypoint> probe_beyond(const Gap& gap, const Hit& hit) const;
  std::optional<Waypoint> probe_before(const Gap& gap, const Hit& hit, double reach_m) const;
  std::optional<Waypoint> probe_before(const Gap& gap, const Hit& hit) const;
  std::optional<Waypoint> stopping_point(const Gap& gap, const ArmorCollider& collider,
                                         const Hit& hit) const;
  static PlateSides sides_of(const ArmorCollider& collider, const std::optional<Waypoint>& before,
                             const std::optional<Waypoint>& beyond);
  const ArmorCollider* collider_of(const CompartmentEntry& entry) const;
  const CompartmentEntry* entry_into(const ArmorCollider& collider) const;
  void record_entries(const Waypoint& probe);
  void forget_ships_left_behind();

  // The end: shell_stepper.cpp.
  void end_at_deadline();
  void end(EndReason reason, const Waypoint& at, const std::optional<Waypoint>& resting);
  bool has_faulty_fuze() const;
  DamageSource damage_source() const;

  // A ricochet restarts the path just before its hit, but a shell's events stay in order of time.
  template <class What>
  void emit(double time_s, What&& what) {
    last_event_s_ = std::max(last_event_s_, time_s);
    add_event(context_.events, context_.tick, last_event_s_, std::forward<What>(what));
  }

  Shell& shell_;
  const ShellModel& model_;
  const Rules& rules_;
  const SubstepContext& context_;
  double time_scale_;
  Obstacles obstacles_;
  CompartmentLookup compartments_;

  Waypoint here_;
  std::optional<Vec3> last_change_m_;  // Where it last passed between water and a compartment.
  std::optional<Contact> last_ricochet_;
  std::optional<Contact> last_opening_;
  int turns_in_creases_ = 0;
  double last_event_s_ = 0;
  bool ended_ = false;
};

}  // namespace broadside
