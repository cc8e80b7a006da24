#pragma once

#include <cstdint>

#include "proto/messages.hpp"
#include "server/bots/perception/world_view.hpp"

namespace broadside::bots {

// Returns a consumable that is ready and worth a charge now, or null. It judges each by its
// modifiers, so it can use those of any ship file. `tick` is that of the snapshot.
const v1::Consumable* choose_consumable(const WorldView& world, const v1::ShipClass& ship_class,
                                        const v1::ShipState& own, std::uint32_t tick);

}  // namespace broadside::bots
