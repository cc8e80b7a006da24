#include "ballistics/aiming.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

#include "ballistics/math.hpp"
#include "ballistics/trajectory.hpp"

namespace broadside {
namespace {

constexpr double tolerance_m = 1e-3;

// A trial shot, aimed `lift_rad` above the line of sight. It comes back down through that line
// `carry_m` from the muzzle. As the lift grows from zero, the carry rises to one peak and falls.
struct TrialShot {
  double lift_rad = 0;
  double carry_m = 0;
  Vec3 velocity_mps;
  FlightPoint end;
};

// Searches for the lift that hits, one trial at a time, so that many searches can share flights. It
// works in the vertical plane through muzzle and target, with +X toward the target.
class Solver {
 public:
  Solver(const FlightModel& model, const Gun& gun, double level_m, double rise_m)
      : model_(model),
        muzzle_m_{0, gun.muzzle_m.y, 0},
        speed_mps_(gun.muzzle_speed_mps),
        distance_m_(length({level_m, rise_m, 0})),
        sight_(direction({level_m, rise_m, 0})),
        up_{-sight_.y, sight_.x, 0},
        lift_max_rad_(math::atan2(level_m, rise_m)) {}

  // Drag only shortens a shot, so the vacuum solution falls short. The secant method starts there.
  void begin() { approach(vacuum_lift_rad()); }

  // The lift to try next, or nothing once `result` is final.
  std::optional<double> next_lift_rad() const { return next_lift_rad_; }
  const TrialShot& result() const { return result_; }

  FlightToFloor flight(math::SinCos lift) const {
    return {&model_,
            {muzzle_m_, (sight_ * lift.cos + up_ * lift.sin) * speed_mps_},
            {muzzle_m_.y, up_.x, up_.y}};
  }

  // Takes the flight of the next lift.
  void take(const FlightToFloor& flight, const FlightPoint& end) {
    const TrialShot trial = trial_of(next_lift_rad_.value(), flight, end);
    ++trials_;
    if (hits(trial)) return finish(trial);
    if (is_bracketed_) {
      (trial.carry_m < distance_m_ ? shorter_ : result_) = trial;
      return refine();
    }
    if (trial.carry_m > distance_m_) return bracket(trial);
    if (trial.carry_m <= shorter_.carry_m) return search_below_peak();
    const double lift_rad = secant_rad(shorter_, trial);
    shorter_ = trial;
    approach(lift_rad);
  }

  bool hits(const TrialShot& trial) const {
    return std::abs(trial.carry_m - distance_m_) <= tolerance_m;
  }

  // Finds the longest shot by golden-section search.
  TrialShot farthest() const {
    constexpr double share = std::numbers::phi - 1;
    double low_rad = 0;
    double high_rad = lift_max_rad_;
    TrialShot left = shoot(high_rad * (1 - share));
    TrialShot right = shoot(high_rad * share);
    for (int attempt = 0; attempt < 28; ++attempt) {
      if (left.carry_m < right.carry_m) {
        low_rad = left.lift_rad;
        left = right;
        right = shoot(low_rad + (high_rad - low_rad) * share);
      } else {
        high_rad = right.lift_rad;
        right = left;
        left = shoot(high_rad - (high_rad - low_rad) * share);
      }
    }
    return left.carry_m < right.carry_m ? right : left;
  }

 private:
  void approach(double lift_rad) {
    if (trials_ < 12 && lift_rad < lift_max_rad_) {
      next_lift_rad_ = lift_rad;
    } else {
      search_below_peak();
    }
  }

  void search_below_peak() {
    const TrialShot peak = farthest();
    shorter_ = {};
    peak.carry_m > distance_m_ ? bracket(peak) : finish(peak);
  }

  void bracket(const TrialShot& longer) {
    is_bracketed_ = true;
    trials_ = 1;
    result_ = longer;
    refine();
  }

  // Uses false position, and bisects on every third trial so that a flat peak cannot stall it.
  void refine() {
    if (trials_ == 100) return next_lift_rad_.reset();
    next_lift_rad_ = trials_ % 3 == 0 ? (shorter_.lift_rad + result_.lift_rad) / 2
                                      : secant_rad(shorter_, result_);
  }

  void finish(const TrialShot& trial) {
    result_ = trial;
    next_lift_rad_.reset();
  }

  TrialShot shoot(double lift_rad) const {
    const FlightToFloor shot = flight(math::sin_cos(lift_rad));
    return trial_of(lift_rad, shot, fly_to_plane(model_, shot.launch, muzzle_m_, up_));
  }

  TrialShot trial_of(double lift_rad, const FlightToFloor& flight, const FlightPoint& end) const {
    // A shot that expires in the air gets a negative carry, which falls as the lift rises.
    const bool expired = end.time_s >= model_.lifetime_s;
    return {lift_rad, expired ? -1 - lift_rad : dot(end.state.position_m - muzzle_m_, sight_),
            flight.launch.velocity_mps, end};
  }

  double vacuum_lift_rad() const {
    const double sin = sight_.y + model_.air.atmosphere.gravity_mps2 * distance_m_ * sight_.x *
                                      sight_.x / (speed_mps_ * speed_mps_);
    if (sin >= 1) return lift_max_rad_;
    std::array<double, 2> angles_rad{};
    math::atan2(std::array{sin, sight_.y}, std::array{std::sqrt(1 - sin * sin), sight_.x},
                angles_rad);
    return (angles_rad[0] - angles_rad[1]) / 2;
  }

  double secant_rad(const TrialShot& a, const TrialShot& b) const {
    return b.lift_rad +
           (distance_m_ - b.carry_m) * (b.lift_rad - a.lift_rad) / (b.carry_m - a.carry_m);
  }

  const FlightModel& model_;
  Vec3 muzzle_m_;
  double speed_mps_;
  double distance_m_;
  Vec3 sight_;
  Vec3 up_;              // Perpendicular to the line of sight.
  double lift_max_rad_;  // The lift that points straight up.

  std::optional<double> next_lift_rad_;
  int trials_ = 0;
  bool is_bracketed_ = false;
  TrialShot shorter_;
  TrialShot result_;  // While the target is bracketed, the shot that is too long.
};

void solve_all(std::span<Solver> solvers) {
  std::vector<Solver*> searching;
  searching.reserve(solvers.size());
  for (Solver& solver : solvers) searching.emplace_back(&solver)->begin();
  std::vector<double> lifts_rad;
  std::vector<math::SinCos> lifts(solvers.size());
  std::vector<FlightToFloor> flights;
  for (;;) {
    std::erase_if(searching, [](const Solver* solver) { return !solver->next_lift_rad(); });
    if (searching.empty()) return;
    lifts_rad.resize(searching.size());
    flights.resize(searching.size());
    for (std::size_t i = 0; i < searching.size(); ++i)
      lifts_rad[i] = searching[i]->next_lift_rad().value();
    math::sin_cos(lifts_rad, lifts);
    for (std::size_t i = 0; i < searching.size(); ++i) flights[i] = searching[i]->flight(lifts[i]);
    const std::vector<FlightPoint> ends = fly_all(flights);
    for (std::size_t i = 0; i < searching.size(); ++i) searching[i]->take(flights[i], ends[i]);
  }
}

AimSolution solution_of(const AimProblem& problem, const Solver& solver) {
  const Vec3 offset_m = problem.target_m - problem.gun.muzzle_m;
  const Vec3 bearing =
      level_length(offset_m) > 0 ? direction({offset_m.x, 0, offset_m.z}) : Vec3{0, 0, 1};
  const auto to_world = [&](Vec3 v) { return bearing * v.x + Vec3{0, v.y, 0}; };
  const TrialShot& shot = solver.result();
  const Vec3 foot_m{problem.gun.muzzle_m.x, 0, problem.gun.muzzle_m.z};
  return {.in_range = solver.hits(shot),
          .aim_point_m = problem.target_m,
          .velocity_mps = to_world(shot.velocity_mps),
          .elevation_deg = degrees(math::atan2(shot.velocity_mps.y, shot.velocity_mps.x)),
          .flight_s = shot.end.time_s,
          .arrival = {foot_m + to_world(shot.end.state.position_m),
                      to_world(shot.end.state.velocity_mps)}};
}

}  // namespace

std::vector<AimSolution> aim_all(std::span<const AimProblem> problems) {
  std::vector<Solver> solvers;
  solvers.reserve(problems.size());
  for (const AimProblem& problem : problems) {
    const Vec3 offset_m = problem.target_m - problem.gun.muzzle_m;
    // A target straight above or below has no bearing, so it is moved slightly to the side.
    const double level_m = std::max(level_length(offset_m), tolerance_m / 2);
    solvers.emplace_back(*problem.model, problem.gun, level_m, offset_m.y);
  }
  solve_all(solvers);
  std::vector<AimSolution> solutions(problems.size());
  std::ranges::transform(problems, solvers, solutions.begin(), solution_of);
  return solutions;
}

// Each round shrinks the error by about the ratio of the target's speed to the shell's. One that is
// out of range costs as much as ten in range, so the search stops at the third of those.
std::vector<AimSolution> aim_all_ahead(std::span<const AimProblem> problems, double time_scale) {
  std::vector<AimSolution> solutions = aim_all(problems);
  std::vector<int> misses(problems.size());
  std::vector<std::size_t> unsettled(problems.size());
  std::iota(unsettled.begin(), unsettled.end(), 0);
  for (int round = 0; round < 40 && !unsettled.empty(); ++round) {
    std::vector<AimProblem> ahead;
    for (const std::size_t i : std::exchange(unsettled, {})) {
      if (!solutions[i].in_range && ++misses[i] == 3) continue;
      const auto& [model, gun, target_m, velocity_mps] = problems[i];
      const Vec3 ahead_m = target_m + velocity_mps * (solutions[i].flight_s / time_scale);
      if (length(ahead_m - solutions[i].aim_point_m) < 10 * tolerance_m) continue;
      unsettled.push_back(i);
      ahead.push_back({model, gun, ahead_m});
    }
    const std::vector<AimSolution> closer = aim_all(ahead);
    for (std::size_t k = 0; k < closer.size(); ++k) solutions[unsettled[k]] = closer[k];
  }
  for (const std::size_t i : unsettled) solutions[i].in_range = false;  // It outruns the shell.
  return solutions;
}

AimSolution aim_at(const FlightModel& model, const Gun& gun, Vec3 target_m) {
  return aim_all(std::array{AimProblem{&model, gun, target_m}}).front();
}

AimSolution aim_ahead(const FlightModel& model, const Gun& gun, Vec3 target_m,
                      Vec3 target_velocity_mps, double time_scale) {
  return aim_all_ahead(std::array{AimProblem{&model, gun, target_m, target_velocity_mps}},
                       time_scale)
      .front();
}

double fall_deg(Vec3 velocity_mps) {
  return degrees(math::atan2(-velocity_mps.y, level_length(velocity_mps)));
}

double range_max_m(const FlightModel& model, double muzzle_speed_mps) {
  return Solver(model, {{}, muzzle_speed_mps}, 1, 0).farthest().carry_m;
}

}  // namespace broadside
