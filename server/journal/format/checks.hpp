#pragma once

#include "server/battle/catalog/catalog.hpp"
#include "server/battle/state.hpp"
#include "server/journal/format/header.hpp"
#include "server/journal/format/match_state_delta.hpp"

// A checksum shows only that data is unchanged. These functions check that it is safe to simulate,
// and throw Malformed if it is not.
namespace broadside {

void check_header(const RecordingHeader& header);
void check_command(const Command& command);
void check_match_state_delta(const MatchStateDelta& change, const RecordingHeader& header);
void check_match_state(const MatchState& match_state, const BattleState& state);
void check_battle_state(const BattleState& state, const BattleSettings& settings,
                        const Catalog& catalog);

// Call the first two before the triangles are built into a mesh or into a map's islands.
void check_mesh(std::span<const Triangle> triangles);
void check_land(std::span<const std::vector<Triangle>> islands);
void check_catalog(const Catalog& catalog);

}  // namespace broadside
