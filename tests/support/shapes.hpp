#pragma once

#include <vector>

#include "armor_meshes/exact_mesh.hpp"
#include "ballistics/random.hpp"

namespace broadside::test {

using Triangles = std::vector<Triangle>;

Triangles operator+(Triangles a, const Triangles& b);

// The parallelogram center ± u ± v, cut along the diagonal through center + u + v.
Triangles quad(Vec3 center_m, Vec3 u_m, Vec3 v_m, std::uint32_t plate = 0);

// An upright square, 40 m on a side, that faces ±X.
Triangles wall(double x_m, std::uint32_t plate = 0);

Triangles box(Vec3 center_m, Vec3 half_m, std::uint32_t plate = 0);

// A closed mesh about the origin with 4·rings·(rings − 1) triangles. Each vertex lies at between
// `dent` and 1 times an ellipsoid's radius, so it has ridges and valleys; all of it is visible from
// the origin.
Triangles lumpy_hull(Vec3 half_m, int rings, double dent, Random& random);

// A rough cone of land with its foot 20 m under the sea, open below. Its shore is within
// `radius_m`.
Triangles mountain(Vec3 center_m, double radius_m, double height_m, Random& random);

// A corner of some triangle, or a point on one of its edges: often the middle.
Vec3 point_on_a_seam(const ExactMesh& mesh, Random& random);

Vec3 point_within(Vec3 half_m, Random& random);

inline Random seeded(std::uint64_t seed) { return {seed, Purpose::dispersion, {}}; }

// How many trials a long test makes: BROADSIDE_TRIALS if that is set.
long trials(long by_default);

}  // namespace broadside::test
