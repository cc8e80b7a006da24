#include "ballistics/trajectory.hpp"

#include <algorithm>
#include <span>

#include "ballistics/arc.hpp"

namespace broadside {
namespace {

// Half of the promised meter. The other half covers the error between the points that are checked.
constexpr double knot_tolerance_m = 0.5;

// Finds where a step that ends below a plane crosses it.
FlightPoint landing(const FlightPoint& start, const FlightState& end, double step_s, Vec3 point_m,
                    Vec3 up) {
  const Arc arc(start.state, end, step_s);
  const double share = arc.meet_plane(point_m, up, 0, 1);
  return {start.time_s + share * step_s, arc.state(share)};
}

// Calls `on_step` for each step that ends above the plane, and returns the flight's last point.
template <class OnStep>
FlightPoint fly_until(const FlightModel& model, const FlightState& launch, Vec3 point_m, Vec3 up,
                      OnStep on_step) {
  FlightPoint now{0, launch};
  if (dot(launch.position_m - point_m, up) < 0) return now;
  while (true) {
    const double left_s = model.lifetime_s - now.time_s;
    const double step_s = std::min(left_s, step_max_s(model.drag, length(now.state.velocity_mps)));
    const FlightState next = fly(model.air, model.drag, now.state, step_s);
    if (dot(next.position_m - point_m, up) < 0) return landing(now, next, step_s, point_m, up);
    if (step_s == left_s) return {model.lifetime_s, next};
    now = {now.time_s + step_s, next};
    on_step(now);
  }
}

bool one_cubic_joins(std::span<const FlightPoint> points) {
  const double start_s = points.front().time_s;
  const double duration_s = points.back().time_s - start_s;
  const Arc arc(points.front().state, points.back().state, duration_s);
  return std::all_of(points.begin() + 1, points.end() - 1, [&](const FlightPoint& point) {
    const Vec3 drawn_m = arc.position_m((point.time_s - start_s) / duration_s);
    return length(drawn_m - point.state.position_m) <= knot_tolerance_m;
  });
}

// Adds the knots after the first point, halving the flight until each part is one cubic.
void add_knots(std::span<const FlightPoint> points, std::vector<FlightPoint>& knots) {
  if (one_cubic_joins(points)) {
    knots.push_back(points.back());
    return;
  }
  const std::size_t middle = points.size() / 2;
  add_knots(points.first(middle + 1), knots);
  add_knots(points.subspan(middle), knots);
}

}  // namespace

FlightPoint fly_to_plane(const FlightModel& model, const FlightState& launch, Vec3 point_m,
                         Vec3 up) {
  return fly_until(model, launch, point_m, up, [](const FlightPoint&) {});
}

std::vector<FlightPoint> fly_all(std::span<const FlightToFloor> flights) {
  if (flights.empty()) return {};
  const auto& [model, launch, floor] = flights.front();
  if (flights.size() == 1) return {fly_to_plane(*model, launch, floor.point_m(), floor.up())};

  thread_local FlightBatch batch;
  batch.resize(flights.size());
  for (std::size_t i = 0; i < flights.size(); ++i) {
    batch.set(i, flights[i].model->drag, flights[i].launch, 0);
    batch.set_floor(i, flights[i].floor);
  }
  batch.fly_until_last_step(model->air, model->lifetime_s);

  std::vector<FlightPoint> ends(flights.size());
  for (std::size_t i = 0; i < ends.size(); ++i) ends[i] = {batch.age_s(i), batch[i]};
  batch.fly(model->air);
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const FlightState last = batch[i];
    const Vec3 point_m = flights[i].floor.point_m();
    const Vec3 up = flights[i].floor.up();
    ends[i] = dot(last.position_m - point_m, up) < 0
                  ? landing(ends[i], last, batch.step_s(i), point_m, up)
                  : FlightPoint{model->lifetime_s, last};
  }
  return ends;
}

std::vector<FlightPoint> fly_all_to_sea(const FlightModel& model,
                                        std::span<const FlightState> launches) {
  std::vector<FlightToFloor> flights;
  flights.reserve(launches.size());
  for (const FlightState& launch : launches) flights.push_back({&model, launch});
  return fly_all(flights);
}

std::vector<FlightPoint> arc_knots(const FlightModel& model, const FlightState& launch) {
  std::vector<FlightPoint> points{{0, launch}};
  const FlightPoint last = fly_until(model, launch, {}, {0, 1, 0},
                                     [&](const FlightPoint& point) { points.push_back(point); });
  if (last.time_s > points.back().time_s) points.push_back(last);

  std::vector<FlightPoint> knots{points.front()};
  if (points.size() > 1) add_knots(points, knots);
  return knots;
}

}  // namespace broadside
