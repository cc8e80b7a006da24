#pragma once

#include "server/journal/format/match_state_delta.hpp"
#include "server/journal/format/packing.hpp"
#include "server/journal/read/reader.hpp"

// What a recording holds of each type. With packing.hpp and records.hpp, this is the format.
// Enums are stored by their numbers, so a new value goes at the end.
namespace broadside {

constexpr Visibility last_of(Visibility /*any*/) { return Visibility::hidden; }
constexpr MatchKind last_of(MatchKind /*any*/) { return MatchKind::stepped; }
constexpr Ending::Reason last_of(Ending::Reason /*any*/) { return Ending::Reason::director; }

void visit_fields(OneOf<Teams, Repair, RemoveShip> auto& value, auto& visit) {
  visit_all<1>(value, visit);
}

void visit_fields(
    OneOf<Drift, HealShip, NamedHash, NamedRules, DirectorRecord, Ending, Epoch> auto& value,
    auto& visit) {
  visit_all<2>(value, visit);
}

void visit_fields(OneOf<Vec3, Steer, AimBattery, DamageShip> auto& value, auto& visit) {
  visit_all<3>(value, visit);
}

void visit_fields(OneOf<Pose, FireSalvo, TuneShip, ContentHashes> auto& value, auto& visit) {
  visit_all<4>(value, visit);
}

void visit_fields(OneOf<LaunchShell, PoseShip> auto& value, auto& visit) {
  visit_all<5>(value, visit);
}

void visit_fields(OneOf<SpawnShip, Seat> auto& value, auto& visit) { visit_all<6>(value, visit); }

void visit_fields(OneOf<MatchStateDelta, RosterLine> auto& value, auto& visit) {
  visit_all<7>(value, visit);
}

void visit_fields(OneOf<RecordingHeader, RecordedFlush> auto& value, auto& visit) {
  visit_all<8>(value, visit);
}

void visit_fields(OneOf<ListDelta<Seat>, ListDelta<DirectorRecord>, ListDelta<RosterLine>,
                        ListDelta<Epoch>> auto& value,
                  auto& visit) {
  visit_all<2>(value, visit);
}

// The rules go by name, in the header.
void visit_fields(OneOf<BattleSettings> auto& value, auto& visit) {
  auto& [rules, tick_hz, time_scale, seed, shells_max, ships_max, map, fog_of_war] = value;
  visit(tick_hz, time_scale, seed, shells_max, ships_max, map, fog_of_war);
}

void visit_fields(OneOf<MatchPlan> auto& value, auto& visit) {
  auto& [name, kind, battle, flush_hz, seats, ships, bots, spectators, duration, abandoned_after,
         key, is_public] = value;
  visit(name, kind, battle, flush_hz, seats, ships, bots, spectators, duration, abandoned_after,
        key);
}

// It shares a byte with the teams.
inline constexpr Teams redacted_flag{0x80};

inline void visit_fields(const EncodedEvent& encoded, Packer& packer) {
  packer(*encoded.bytes, encoded.is_redacted ? encoded.known_to | redacted_flag : encoded.known_to);
}

inline void visit_fields(EncodedEvent& encoded, Unpacker& unpacker) {
  encoded.bytes = std::make_shared<const std::string>(unpacker.take<std::string>());
  unpacker(encoded.known_to);
  encoded.is_redacted = !(encoded.known_to & redacted_flag).empty();
  encoded.known_to = encoded.known_to.without(redacted_flag);
}

}  // namespace broadside
