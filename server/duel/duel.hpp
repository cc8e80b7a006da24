#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/analysis/parallel.hpp"
#include "server/duel/offline_match.hpp"
#include "server/duel/statistics.hpp"

namespace broadside {

class Journal;

// A series of matches between the same two fleets of bots. All else is a server's default.
struct Duel {
  std::shared_ptr<const Catalog> catalog;
  Fleets fleets;
  std::uint32_t map = 0;  // An index into Catalog::maps.
  std::string mode = "annihilation";
  Rules rules = default_rules();
  std::uint32_t matches = 1;
  std::uint64_t seed = 1;  // That of the first match. Each later match has the next number.
};

struct DuelOutputs {
  // If set, each match is recorded, with the ids that follow the journal's last.
  Journal* journal = nullptr;

  // If set, it gets the events of each match as lines of JSON, in the order of the matches.
  std::function<void(std::string_view)> on_events;
};

// The result does not depend on the number of threads.
DuelStatistics run_duel(const Duel& duel, const ParallelOptions& parallel = {},
                        const DuelOutputs& outputs = {});

}  // namespace broadside
