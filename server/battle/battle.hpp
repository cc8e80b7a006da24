#pragma once

#include <memory>
#include <span>
#include <vector>

#include "broadside/commands.hpp"
#include "broadside/events.hpp"
#include "server/battle/catalog/catalog.hpp"
#include "server/battle/settings.hpp"
#include "server/battle/state.hpp"

namespace broadside {

// The simulation of one battle. It takes commands and produces events, and the same commands give
// bit-identical results on any machine. Only one thread at a time may use it.
class Battle {
 public:
  // Starts a battle, or resumes from the state of one with the same settings and catalog.
  Battle(BattleSettings settings, std::shared_ptr<const Catalog> catalog, BattleState state = {});
  Battle(Battle&&) noexcept;
  Battle& operator=(Battle&&) noexcept;
  ~Battle();

  // Runs one tick, with the commands applied at its start. The report is valid until the next call.
  const TickReport& step(std::span<const Command> commands = {});

  // Has the same effect as constructing a battle from this state, but reuses this one's memory.
  void restore(const BattleState& state);

  // From now on every shell is stepped, and not just those that HitFinder picks. The results are
  // the same. It is quicker only for a lone shell that is near a ship.
  void step_every_shell();

  const BattleSettings& settings() const;
  const Catalog& catalog() const;
  const BattleState& state() const;

  // Returns a shell type's model under this battle's rules, or null if it has no figures for them.
  const ShellModel* shell_model(std::uint32_t shell_type) const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace broadside
