// One scripted battle, whose result is pinned by a hash. Pin a new hash only when a change to the
// rules is meant to alter the result.

#include <barrier>
#include <bit>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "server/battle/state_hash.hpp"
#include "tests/support/equipment.hpp"
#include "tests/support/firing_range.hpp"

namespace broadside::test {
namespace {

constexpr std::uint32_t ticks = 2400;
constexpr ShipId ship_count = 8;
constexpr ShellTypeIndex torpedo = 3;

struct Pin {
  const char* ruleset;
  std::uint64_t hash;
};
constexpr std::array<Pin, 3> pins{{{"arcade", 0xbb0e737e92c76c1e},
                                   {"historical", 0x5073918962f5804f},
                                   {"detailed", 0x59ecad8a371cb396}}};

const std::shared_ptr<const Catalog>& catalog() {
  static const auto shared = [] {
    Random random = seeded(6);
    const Triangles hull = lumpy_hull({18, 14, 130}, 16, 0.9, random);
    Triangles cracked_belt;
    for (int z_m = -110; z_m < -60; z_m += 2) {
      cracked_belt = cracked_belt + quad({0, 2, 1.0 * z_m}, {0, 4, 0}, {0, 0, 0.85}, 2);
    }
    Compartment inside =
        box_compartment("hull", CompartmentKind::hull, {-18, -14, -130}, {18, 14, 130});
    inside.mesh = ExactMesh(hull);
    inside.hit_points = 60000;
    ShipClass ship{.hit_points = 250000,
                   .armor = ExactMesh(hull + box({}, {10, 4, 60}, 1) + cracked_belt),
                   .plates = {{"hull", 32},
                              {"citadel", 480},
                              {"belt", 300, 1, false, ArmorKind::face_hardened}},
                   .compartments = {inside,
                                    box_compartment("turret", CompartmentKind::turret, {-12, 5, 20},
                                                    {12, 12, 70}),
                                    box_compartment("engine", CompartmentKind::engine,
                                                    {-10, -4, -60}, {10, 4, 60})},
                   .handling = {.speed_max_mps = 17, .turn_speed_loss_share = 0.2, .heel_deg = 4},
                   .batteries = {{.shell_types = {0, 1, 2},

                                  .reload_s = 2,
                                  .range_max_m = 23000,
                                  .dispersion = {.slope = 0.004, .base_m = 20}}}};
    for (const double z_m : {45, -45}) {
      ship.turrets.push_back({.name = "turret",
                              .pivot_m = {0, 12, z_m},
                              .muzzles_m = {{0, 15, z_m + 15}, {3, 15, z_m + 15}},
                              .traverse_dps = 40,
                              .armor = ExactMesh(box({0, 15, z_m}, {6, 3, 9}, 1))});
    }
    ship.compartments[1].turret = 0;
    ship.outline = outline_of(ship.armor);
    ship.detection_m = 7100;
    Map map{.size_x_m = 15000, .size_z_m = 9000};
    map.islands.emplace_back(mountain({6300, 0, 1300}, 300, 150, random));
    ShellType incendiary = bursting_shell(ShellKind::he);
    incendiary.fire_chance = 0.3;
    Catalog content{{ship}, {ap_shell(), incendiary, bursting_shell(ShellKind::sap)}, {map}};
    equip(content);
    content.shell_types[torpedo].muzzle_speed_mps = 200;
    Battery& secondary = content.ship_classes[0].batteries[secondary_battery];
    secondary.range_max_m = 6900;
    secondary.reload_s = 20;
    secondary.shell_types = {1};
    return std::make_shared<const Catalog>(std::move(content));
  }();
  return shared;
}

std::vector<Command> script(const BattleState& state) {
  std::vector<Command> commands;
  Random random(7, Purpose::bot, {state.tick});
  if (state.tick == 0) {
    for (ShipId i = 0; i < ship_count; ++i) {
      commands.emplace_back(
          SpawnShip{.team = 1 + i % 2,
                    .pose = {{i % 2 * 7000.0, 0, i * 170.0}, random.uniform(0, 6)},
                    .throttle = 1});
    }
  } else if (state.tick % 4 == 0) {
    const auto id = static_cast<ShipId>(1 + random.bits() % ship_count);
    const Ship& target = state.ships[id % ship_count];
    if (state.tick % 100 == 0) commands.emplace_back(Repair{id});
    commands.emplace_back(Steer{id, random.uniform(), random.uniform(-1, 1)});
    commands.emplace_back(
        FireSalvo{id, 0, static_cast<std::uint32_t>(random.bits() % 6 % 4 % 3),
                  target.pose.position_m + target.velocity_mps * 3.7 + Vec3{0, 2, 0}});
    commands.emplace_back(FireSalvo{id, tubes_battery, torpedo, target.pose.position_m});
    if (state.tick % 60 == 0) {
      const std::vector<Consumable>& consumables = catalog()->ship_classes[0].consumables;
      commands.emplace_back(UseConsumable{id, consumables[state.tick / 60 % 5].name});
    }
    if (state.tick % 500 == 0) {
      commands.emplace_back(SetSecondaries{id, target.id});
      commands.emplace_back(AddEffect{id, "rage", Modifiers{1.1, 0.9, 1.1, 0.9, 1.2, 0.9}, 10});
      commands.emplace_back(LaySmoke{{3500, 0, 0}, 300, 10});
    }
  }
  return commands;
}

class ScriptedBattle {
 public:
  explicit ScriptedBattle(const char* ruleset)
      : battle_({.rules = rules_named(ruleset).value(),
                 .time_scale = 2.75,
                 .seed = 8,
                 .map = 0,
                 .fog_of_war = true},
                catalog()) {}

  void step() {
    for (const Event& event : battle_.step(script(battle_.state())).events) {
      absorb(std::bit_cast<std::uint64_t>(event.time_s) + event.what.index() + event.known_to.bits);
      if (const auto* hit = std::get_if<PlateHit>(&event.what)) {
        absorb(std::bit_cast<std::uint64_t>(length(hit->point_m + hit->velocity_out_mps)));
      } else if (const auto* end = std::get_if<ShellEnded>(&event.what)) {
        for (const Vec3 end_m : end->fragments_m)
          absorb(std::bit_cast<std::uint64_t>(length(end_m)));
      } else if (const auto* run = std::get_if<TorpedoEnded>(&event.what)) {
        absorb(std::bit_cast<std::uint64_t>(length(run->point_m)));
      }
      event_log_.events.push_back(event);
    }
    absorb(hash_state(battle_.state()));
  }

  void save_and_restore() {
    BattleState state = battle_.state();
    // These two are not stored.
    for (Ship& ship : state.ships) ship.may_have_damage_effects = true;
    for (Shell& shell : state.shells) shell.may_be_entering = true;
    battle_ = Battle(battle_.settings(), catalog(), std::move(state));
  }

  // Runs a few ticks ahead, and then returns to the present.
  void roll_back() {
    const BattleState present = battle_.state();
    for (int tick = 0; tick < 3; ++tick) battle_.step(script(battle_.state()));
    battle_.restore(present);
  }

  void step_every_shell() { battle_.step_every_shell(); }

  ScriptedBattle& run_to(std::uint32_t tick) {
    while (battle_.state().tick < tick) step();
    return *this;
  }

  std::uint64_t hash() const { return hash_; }
  const EventLog& event_log() const { return event_log_; }
  const BattleState& state() const { return battle_.state(); }

 private:
  void absorb(std::uint64_t bits) { hash_ = Random(hash_, Purpose::bot, {bits}).bits(); }

  Battle battle_;
  EventLog event_log_;
  std::uint64_t hash_ = 0;
};

TEST(Repeatability, TheScriptedBattleHasSomethingOfEverythingAndItsDamageAddsUp) {
  for (const Pin& pin : pins) {
    ScriptedBattle scripted(pin.ruleset);
    const EventLog& event_log = scripted.run_to(ticks).event_log();
    for (const char* words : {"citadel through", "citadel stopped", "ricochet", "water, hull",
                              "burst", "splash", "terrain"}) {
      EXPECT_THAT(event_log.outline(), testing::HasSubstr(words));
    }
    EXPECT_FALSE(event_log.all<ShipSunk>().empty());
    EXPECT_FALSE(event_log.all<ShipsCollided>().empty());
    EXPECT_FALSE(event_log.all<ShipSighted>().empty());
    EXPECT_THAT(event_log.all<PlateHit>(),
                testing::Contains(testing::Field(&PlateHit::turret, "turret")));
    EXPECT_THAT(event_log.all<DamageDealt>(),
                testing::Contains(testing::Field(&DamageDealt::cause, DamageCause::torpedo)));
    EXPECT_FALSE(scripted.state().torpedoes.empty() || scripted.state().smoke.empty());
    EXPECT_TRUE(std::ranges::any_of(event_log.all<ShellFired>(), [](const ShellFired& fired) {
      return fired.from_m.y > 25;
    })) << "no secondary gun fired";
    std::set<std::string> used;
    for (const ConsumableUsed& one : event_log.all<ConsumableUsed>()) used.insert(one.name);
    EXPECT_EQ(used.size(), 5);
    std::set<CompartmentChange> changes;
    for (const CompartmentChanged& one : event_log.all<CompartmentChanged>())
      changes.insert(one.change);
    EXPECT_GE(changes.size(), 6);

    std::vector<int> endings(scripted.state().shells_fired);
    for (const ShellEnded& end : event_log.all<ShellEnded>()) ++endings.at(end.shell_id - 1);
    for (const Shell& shell : scripted.state().shells) ++endings.at(shell.id - 1);
    EXPECT_THAT(endings, testing::Each(1));

    std::vector<double> left(ship_count, 250000);
    for (const DamageDealt& dealt : event_log.all<DamageDealt>())
      left.at(dealt.ship_id - 1) -= dealt.amount;
    for (const ShipHealed& healed : event_log.all<ShipHealed>())
      left.at(healed.ship_id - 1) += healed.amount;
    for (const Ship& ship : scripted.state().ships)
      EXPECT_NEAR(*ship.hit_points, left[ship.id - 1], 1e-6);
    EXPECT_TRUE(std::is_sorted(event_log.events.begin(), event_log.events.end(),
                               [](const Event& a, const Event& b) { return a.time_s < b.time_s; }));
  }
}

TEST(Repeatability, OnEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const Pin& pin : pins) {
      const std::uint64_t hash = ScriptedBattle(pin.ruleset).run_to(ticks).hash();
      EXPECT_EQ(hash, pin.hash) << pin.ruleset << " on " << hwy::TargetName(target) << ": 0x"
                                << std::hex << hash;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

// A restored battle wakes all its shells, so restoring often also shows that letting shells sleep
// changes nothing.
TEST(Repeatability, WhenSavedAndRestoredMidwayOrAtEveryTick) {
  for (const Pin& pin : pins) {
    for (const std::uint32_t interval : {ticks / 2, 1U}) {
      ScriptedBattle scripted(pin.ruleset);
      for (std::uint32_t tick = interval; tick <= ticks; tick += interval)
        scripted.run_to(tick).save_and_restore();
      EXPECT_EQ(scripted.hash(), pin.hash);
    }
  }
}

TEST(Repeatability, WhenEveryShellIsStepped) {
  for (const Pin& pin : pins) {
    ScriptedBattle scripted(pin.ruleset);
    scripted.step_every_shell();
    EXPECT_EQ(scripted.run_to(ticks).hash(), pin.hash);
  }
}

TEST(Repeatability, WhenRolledBack) {
  for (const Pin& pin : pins) {
    ScriptedBattle scripted(pin.ruleset);
    for (std::uint32_t tick = 1; tick <= ticks; tick += 7) scripted.run_to(tick).roll_back();
    EXPECT_EQ(scripted.run_to(ticks).hash(), pin.hash);
  }
}

// Four battles share their meshes, and each moves to another thread every few ticks.
TEST(Repeatability, OnOneThreadOrFour) {
  for (const std::size_t threads : {1, 4}) {
    std::vector<ScriptedBattle> scripted_battles;
    for (const Pin& pin : {pins[0], pins[1], pins[0], pins[1]})
      scripted_battles.emplace_back(pin.ruleset);
    std::barrier round(static_cast<std::ptrdiff_t>(threads));
    std::vector<std::jthread> pool;
    for (std::size_t thread = 0; thread < threads; ++thread) {
      pool.emplace_back([&, thread] {
        for (std::uint32_t turn = 1; turn <= ticks / 20; ++turn) {
          for (std::size_t i = thread; i < 4; i += threads)
            scripted_battles[(i + turn) % 4].run_to(turn * 20);
          round.arrive_and_wait();
        }
      });
    }
    pool.clear();
    for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(scripted_battles[i].hash(), pins[i % 2].hash);
  }
}

}  // namespace
}  // namespace broadside::test
