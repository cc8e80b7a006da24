#pragma once

// What a plate did to a shell. Speeds and angles are relative to the plate.
namespace broadside {

enum class PlateOutcome { penetrated, ricochet, stopped };

// Which rule decided the outcome.
enum class PlateReason {
  beaten,              // Penetrated: the shell had more penetration than the plate took.
  overmatched,         // Penetrated: the plate was too thin to deflect the shell.
  too_thick,           // Stopped.
  too_oblique,         // Ricochet.
  no_room_to_turn,     // Stopped: it would have bounced, but had only just passed another plate.
  too_many_ricochets,  // Stopped.
};

struct PlateVerdict {
  PlateOutcome outcome = PlateOutcome::stopped;
  PlateReason reason = PlateReason::too_thick;
  double obliquity_deg = 0;
  double effective_mm = 0;
  double penetration_mm = 0;
  double ricochet_chance = 0;
  double speed_out_mps = 0;
  bool arms_fuze = false;  // The shell goes on, and bursts after its fuze's delay.
  bool bursts = false;     // The shell bursts here.
};

}  // namespace broadside
