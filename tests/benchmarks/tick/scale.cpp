// Measures how hit finding scales with ten times the shells or the triangles.

#include <queue>

#include "tests/benchmarks/bench.hpp"
#include "tests/benchmarks/tick/trial.hpp"

namespace broadside::bench {
namespace {

// A triangle whose first edge is its longest.
struct Piece {
  explicit Piece(const Triangle& given) : triangle(given) {
    auto& corners_m = triangle.corners_m;
    while (edge_m(0) < std::max(edge_m(1), edge_m(2))) {
      std::rotate(corners_m.begin(), corners_m.begin() + 1, corners_m.end());
    }
  }

  double edge_m(int i) const {
    return length(triangle.corners_m[(i + 1) % 3] - triangle.corners_m[i]);
  }
  bool operator<(const Piece& other) const { return edge_m(0) < other.edge_m(0); }

  Triangle triangle;
};

// The same shape, with the longest edge halved until there are this many triangles.
ExactMesh refined(const ExactMesh& mesh, std::size_t count) {
  std::priority_queue<Piece> pieces;
  for (std::size_t i = 0; i < mesh.size(); ++i) pieces.emplace(mesh.triangle(i));
  while (pieces.size() < count) {
    const Triangle largest = pieces.top().triangle;
    const auto [a, b, c] = largest.corners_m;
    pieces.pop();
    pieces.emplace(Triangle{{a, mix(a, b, 0.5), c}, largest.plate});
    pieces.emplace(Triangle{{mix(a, b, 0.5), b, c}, largest.plate});
  }
  std::vector<Triangle> triangles;
  for (; !pieces.empty(); pieces.pop()) triangles.push_back(pieces.top().triangle);
  return ExactMesh(triangles);
}

std::shared_ptr<const Catalog> with_hulls_of(std::size_t triangles, Catalog catalog) {
  for (ShipClass& ship : catalog.ship_classes) ship.armor = refined(ship.armor, triangles);
  return std::make_shared<const Catalog>(std::move(catalog));
}

void compare(const std::string& name, const Trial& few, const Trial& many, Report& report) {
  std::vector<double> few_ns;
  std::vector<double> many_ns;
  for (int round = 0; round < rounds; ++round) {
    few_ns.push_back(few.run(make_broadside).ns_each);
    many_ns.push_back(many.run(make_broadside).ns_each);
  }
  report.add(name + "_few_ns", median(few_ns));
  report.add(name + "_many_ns", median(many_ns));
  report.add(name + "_ratio", median(many_ns) / median(few_ns));
}

void measure(const Options& options, Report& report) {
  const auto fleet = options.catalog();
  const auto coarse = with_hulls_of(20'000, *fleet);
  const auto fine = with_hulls_of(200'000, *fleet);
  const Rules rules = options.rules();
  for (const Plan& plan : {battle_plan, melee_plan}) {
    const std::string name = plan.name;
    compare(name + "_shells", {fleet, rules, plan}, {fleet, rules, plan, 1'000'000}, report);
    compare(name + "_triangles", {coarse, rules, plan}, {fine, rules, plan}, report);
  }
}

}  // namespace
}  // namespace broadside::bench

int main(int argc, char** argv) {
  return broadside::bench::run(
      "scale", "a shell-tick with 100,000 or 1,000,000 shells, and 20,000 or 200,000 triangles",
      {argv, argv + argc}, broadside::bench::measure);
}
