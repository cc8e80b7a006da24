#pragma once

// What a plate did to a shell. Speeds and angles are relative to the plate.
namespace broadside {

// Only the ruleset `detailed` tells them apart.
enum class ArmorKind { homogeneous, face_hardened };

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
  bool arms_fuze = false;      // The shell goes on, and bursts after its fuze's delay.
  bool bursts = false;         // The shell bursts here.
  double limit_speed_mps = 0;  // AP needs more to get through. It is 0 under `arcade`.

  // Only under `detailed`.
  double turn_deg = 0;              // Toward the plate's normal.
  double uncapped_extra_share = 0;  // How much thicker the plate counted, for a shell with no cap.
  bool loses_cap = false;           // It comes off one caliber farther on.
  bool breaks_up = false;           // The shell goes on, but will not burst.
};

}  // namespace broadside
