#pragma once

#include <optional>

#include "server/host/match/command_buffer.hpp"
#include "server/host/settings.hpp"

// Adds orders that have passed `check_order` to the command buffer.
namespace broadside {

// Takes an order for a seat's ship, from its player or its bot.
CommandBuffer::Item take_order(const v1::Order& order, const Seat& seat, const Battle& battle,
                               CommandBuffer& command_buffer);

// Takes a director's batch, and returns an item for each directive. The first `end_match` sets
// `ending`.
std::vector<CommandBuffer::Item> take_batch(const v1::Direct& batch, const MatchPlan& plan,
                                            const Battle& battle, CommandBuffer& command_buffer,
                                            std::optional<Ending>& ending);

}  // namespace broadside
