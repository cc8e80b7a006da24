#pragma once

#include <optional>

#include "server/host/match/command_buffer.hpp"
#include "server/host/settings.hpp"

// Orders that have passed `check_order`, on their way to the agenda.
namespace broadside {

// An order to a seat's own ship, from its player or its bot alike.
CommandBuffer::Item take_order(const v1::Order& order, const Seat& seat, const Battle& battle,
                               CommandBuffer& command_buffer);

// A director's batch, with an item for each directive. The first `end_match` sets `ending`.
std::vector<CommandBuffer::Item> take_batch(const v1::Direct& batch, const MatchPlan& plan,
                                            const Battle& battle, CommandBuffer& command_buffer,
                                            std::optional<Ending>& ending);

}  // namespace broadside
