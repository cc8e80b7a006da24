#pragma once

#include <optional>
#include <string>

#include "server/host/match/seat_table.hpp"

// The host's part in a match's phases. The battle runs the countdown, and gives the verdict.
namespace broadside {

// Returns the command that holds or starts the battle in its next tick, if one is due.
std::optional<Command> start_command(const MatchPlan& plan, const BattleState& battle,
                                     std::size_t connected_players);

JoinWindow join_window(const MatchPlan& plan, const BattleState& battle);

// Limits a span to half of the battle's duration, so that it also takes effect in a short match.
double at_most_half_time_s(double span_s, const MatchPlan& plan);

// Returns the battle's verdict, or a draw on time if the match has run as long as any can.
std::optional<Ending> ending_of(const BattleState& battle);

std::string describe(const Ending& ending);

}  // namespace broadside
