#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "ballistics/vec3.hpp"
#include "proto/messages.hpp"

namespace broadside {

// Turns one match's events into text, with a line for each shell that met a plate:
//
//   406 mm AP, 14.2 km: hull 38 mm through, belt 307 mm at 31° through, burst | Ada hit Bo: …
//
// Torpedoes that met a ship, collisions, and sinkings by other causes get a line each. A ship goes
// by the name in its `ship_joined`, and otherwise as "ship 2".
class HitFeed {
 public:
  enum class Misses { skip, include };

  struct Line {
    double time_s;           // When the shell ended.
    std::uint32_t shell_id;  // 0 on a line that is not about a shell.
    std::string text;        // Safe to print, whatever the names held.
  };

  explicit HitFeed(const v1::Content& content, Misses misses = Misses::skip);

  void add(const v1::Event& event);

  // The lines of the shells that have ended since the last call. Call it between whole ticks or
  // batches, because a shell's damage event follows its end.
  std::vector<Line> take_lines();

 private:
  // A shell's id and 0, or 0 and a torpedo's id.
  using Key = std::pair<std::uint32_t, std::uint32_t>;

  struct Victim {
    std::uint32_t ship_id;
    std::string damage;
    std::string effects;  // Such as ", bow on fire".
  };

  struct ShellHistory {
    std::string shell;  // Such as "406 mm AP".
    std::uint32_t attacker_id = 0;
    Vec3 from_m;
    std::optional<double> range_m;  // To the first thing that it met.
    std::vector<std::string> steps;
    std::vector<Victim> victims;
    double ended_s = 0;

    void reach(const v1::Vec3& point_m);
    Victim& victim(std::uint32_t ship_id);
  };

  void begin(Key key, const auto& launch);  // Takes a ShellFired or a TorpedoSeen.
  void end(const v1::TorpedoEnded& ended, double time_s);
  void add_other_damage(const v1::Event& event);
  void add_sinking(const v1::Event& event);
  void add_collision(const v1::Event& event);
  ShellHistory* find(std::uint32_t shell_id, std::uint32_t torpedo_id = 0);
  std::string ship_name(std::uint32_t ship_id) const;
  std::string describe_shell(const ShellHistory& history) const;

  Misses misses_;
  std::map<std::string, std::string> shell_labels_;  // By the name of the type.
  std::map<std::uint32_t, std::string> ship_names_;
  std::map<Key, ShellHistory> histories_;
  std::vector<Key> ended_;
  std::vector<Line> other_lines_;  // The lines that are not about a shell.
};

}  // namespace broadside
