#include <numbers>

#include "armor_meshes/checks/topology.hpp"
#include "tests/server/analysis/check/check_fixture.hpp"

// A cruiser as an artist builds it, from boxes that stand on each other, and the usual mistakes.
namespace broadside::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct CruiserTurret {
  std::string_view name;
  Vec3 pivot_m;
  double ahead;
};

constexpr std::array<CruiserTurret, 3> cruiser_turrets{
    {{"A", {0, 6, 40}, 1}, {"B", {0, 9.25, 31}, 1}, {"X", {0, 6, -38}, -1}}};

std::string cruiser_obj(bool is_mirrored = true) {
  const auto belt = [](double side) { return box({side * 7.9375, -0.5, 0}, {0.0625, 2.5, 44}); };
  const auto deck = [](double side) { return quad({side * 4, 2, 0}, {4, 0, 0}, {0, 0, 44}); };
  const auto bulkhead = [](double z_m) { return quad({0, -0.5, z_m}, {8, 0, 0}, {0, 2.5, 0}); };
  std::string obj = object("Hull", box({0, -0.25, 0}, {9, 5.75, 85})) +
                    object("Belt", is_mirrored ? belt(1) + belt(-1) : belt(1)) +
                    object("Deck", is_mirrored ? deck(1) + deck(-1) : deck(1)) +
                    object("Bulkheads", bulkhead(44) + bulkhead(-44)) +
                    object("Bridge", box({0, 9.25, 0}, {5, 3.75, 25})) +
                    object("Crane", box({7, 6, -10}, {0.5, 0.5, 6}));
  for (const auto& [name, pivot_m, ahead] : cruiser_turrets) {
    const Triangles house = box(pivot_m + Vec3{0, 1.5, 0}, {3.5, 1.5, 4});
    Triangles barrels;
    for (const double x_m : {-1.5, 1.5})
      barrels = std::move(barrels) + box(pivot_m + Vec3{x_m, 1.5, 7.5 * ahead}, {0.2, 0.2, 3.5});
    obj += object(name, house) + object(fmt::format("inside_{}", name), house) +
           object(fmt::format("Barrels_{}", name), barrels) +
           object(fmt::format("Barbette_{}", name),
                  box({0, pivot_m.y / 2 + 1, pivot_m.z}, {3, pivot_m.y / 2 - 1, 3}));
  }
  return obj;
}

std::string cruiser_toml() {
  std::string toml = R"(hit_points = 32000
plates = { Belt = { thickness_mm = 127, solid = true }, Deck = 51, '*' = 16 }
batteries.main = { shells = ['baltimore_ap'], reload_s = 7, range_max_m = 15000 }
compartments.engine = { kind = 'engine', box_m = [[-7, -3, -25], [7, 2, 25]] }
compartments.steering = { kind = 'steering', box_m = [[-2, -2, -80], [2, 1, -72]] }
)";
  for (const auto& [name, pivot_m, ahead] : cruiser_turrets) {
    toml += fmt::format(
        "compartments.{0} = {{ kind = 'turret', object = 'inside_{0}' }}\n"
        "turrets.{0} = {{ battery = 'main', objects = ['Barrels_{0}'], pivot_m = [0, {1}, {2}], "
        "muzzles_m = [[-1.5, {3}, {4}], [1.5, {3}, {4}]] }}\n",
        name, pivot_m.y, pivot_m.z, pivot_m.y + 1.5, pivot_m.z + 11 * ahead);
  }
  return toml;
}

class Cruiser : public Check {
 protected:
  std::vector<Problem> problems_with(std::string_view right, std::string_view wrong) const {
    return check(cruiser_obj(), with(cruiser_toml(), right, wrong)).problems;
  }

  static testing::Matcher<Problem> problem(std::string_view kind, const std::string& words,
                                           const std::vector<std::string>& objects = {}) {
    return AllOf(testing::Field(&Problem::kind, kind),
                 testing::Field(&Problem::message, HasSubstr(words)),
                 testing::Field(&Problem::objects, objects));
  }
};

TEST_F(Cruiser, PartsThatMerelyTouchDrawNoWarning) {
  EXPECT_THAT(kinds(check(cruiser_obj(), cruiser_toml())), IsEmpty());
  EXPECT_THAT(problems_with("solid = true", "solid = false"),
              ElementsAre(problem("solid_slab", "beat it twice", {"Belt"})));
  EXPECT_THAT(kinds(box({0, 0, -5}, {2, 2, 5}) + box({0, 0, 5}, {2, 2, 5})), IsEmpty());
}

TEST_F(Cruiser, LayersAreStillFound) {
  const auto problems = [&](const Triangles& more) {
    return check(cruiser_obj() + object("Copy", more), cruiser_toml()).problems;
  };
  EXPECT_THAT(problems(box({0, 9.25, 0}, {5, 3.75, 25})),
              Contains(problem("doubled_face", "delete one", {"Bridge", "Copy"})));
  EXPECT_THAT(problems(side(9, -5, 5, 1, 2) + side(-9, -5, 5, 1, 2)),
              ElementsAre(problem("doubled_face", "must beat both", {"Copy", "Hull"})));
}

TEST_F(Cruiser, ATurretInBlendersAxes) {
  const std::string_view muzzles = "[[-1.5, 7.5, 51], [1.5, 7.5, 51]]";
  const std::string_view typed = "[[-1.5, -51, 7.5], [1.5, -51, 7.5]]";
  const std::vector<Problem> found =
      problems_with(fmt::format("[0, 6, 40], muzzles_m = {}", muzzles),
                    fmt::format("[0, -40, 6], muzzles_m = {}", typed));
  ASSERT_THAT(found, ElementsAre(problem("turret_place", "[0, -40, 6] becomes [0, 6, 40]", {"A"})));
  EXPECT_EQ(found[0].at_m, (Vec3{0, -40, 6}));
  EXPECT_EQ(found[0].more_points_m.size(), 2);
  EXPECT_THAT(problems_with(muzzles, typed),
              ElementsAre(problem("turret_place", "51 m under water; it seems", {"A"})));
  EXPECT_THAT(problems_with("[0, 6, -38]", "[0, 38, 6]"),
              ElementsAre(problem("turret_place", "Blender's axes", {"X"})));
  EXPECT_THAT(problems_with("[0, 6, -38]", "[0, 0, 0]"),
              ElementsAre(problem("turret_place", "move the object's origin", {"X"})));
}

TEST_F(Cruiser, AMissingHalf) {
  EXPECT_THAT(check(cruiser_obj(false), cruiser_toml()).problems,
              ElementsAre(problem("missing_half", "starboard half is missing", {"Belt", "Deck"})));
  Triangles half = box({-4.5, 0, 0}, {4.5, 5, 80});
  std::erase_if(half, [](const Triangle& face) { return centroid_of(face).x == 0; });
  EXPECT_THAT(check(object("Hull", half)).problems,
              ElementsAre(problem("missing_half", "port half is missing", {"Hull"})));
}

TEST_F(Cruiser, BarrelsThatTurnWithNoTurretOrTheWrongOne) {
  EXPECT_THAT(problems_with("['Barrels_B']", "[]"),
              ElementsAre(problem("turret_part", R"(turret "B", but turns with no turret)",
                                  {"Barrels_B"})));
  const std::string swapped = with(
      with(with(cruiser_toml(), "Barrels_A", "?"), "Barrels_B", "Barrels_A"), "?", "Barrels_B");
  EXPECT_THAT(
      check(cruiser_obj(), swapped).problems,
      ElementsAre(problem("turret_part", R"("B", but turns with turret "A")", {"Barrels_B"}),
                  problem("turret_part", R"("A", but turns with turret "B")", {"Barrels_A"})));
  EXPECT_THAT(problems_with("'Barrels_A'", "'Barrels_A', 'Crane'"),
              ElementsAre(problem("turret_part", "m from its axis", {"Crane"})));
}

TEST_F(Cruiser, ACompartmentThatTurnsWithNoTurretOrTheWrongOne) {
  EXPECT_THAT(problems_with("compartments.A", "compartments.turret_a"),
              ElementsAre(problem("turret_part", R"(no turret; name it "A")", {"inside_A"})));
  const std::string swapped =
      with(with(with(cruiser_toml(), "inside_A", "?"), "inside_B", "inside_A"), "?", "inside_B");
  EXPECT_THAT(check(cruiser_obj(), swapped).problems,
              ElementsAre(problem("turret_part", R"(lies in turret "B")", {"inside_B"}),
                          problem("turret_part", R"(lies in turret "A")", {"inside_A"})));
}

TEST_F(Cruiser, ACompartmentFarOutsideTheArmor) {
  const std::string_view steering = "[[-2, -2, -80], [2, 1, -72]]";
  EXPECT_THAT(problems_with(steering, "[[-2, 72, -2], [2, 80, 1]]"),
              ElementsAre(problem("compartment_place", "Blender's axes")));
  for (const char* wrong : {"[[20, -2, -80], [24, 1, -72]]", "[[-2, -2, -800], [2, 1, -72]]"}) {
    EXPECT_THAT(problems_with(steering, wrong),
                ElementsAre(problem("compartment_place", "move it inside")));
  }
}

TEST_F(Cruiser, HitPointsNeedCompartmentsAndGunsNeedHitPoints) {
  EXPECT_THAT(problems_with("hit_points = 32000", ""),
              ElementsAre(problem("no_hit_points", "can never sink")));
  EXPECT_THAT(kinds(box({}, {5, 5, 40}), "hit_points = 9000\nplates.armor = 9"),
              ElementsAre("no_compartments"));
}

TEST_F(Cruiser, ObjectsAreNamedHoweverTheMeshIsPlaced) {
  const std::string obj =
      object("hull", box({}, {500, 8000, 500})) + object("slab", box({0, 0, 900}, {400, 1000, 5}));
  const std::string_view placed = "scale = 0.01\nup = '+z'\nbow = '-y'\noffset_m = [0, 1.3, 0.7]\n";
  EXPECT_THAT(check(obj, fmt::format("{}plates.slab = 9", placed)).problems,
              ElementsAre(problem("thickness", "", {"hull"}), problem("solid_slab", "", {"slab"})));
}

// A hull of 6,144 long, thin triangles in three layers. Its strakes are not joined, and each is
// wider than its place by the share `lap`.
Triangles straked_hull(double lap) {
  constexpr int strakes = 256;
  Triangles hull;
  for (const double layer : {0, 1, 2}) {
    for (int strake = 0; strake < strakes; ++strake) {
      const auto at_m = [&](double across, double scale, double z) {
        const double angle_rad = 2 * std::numbers::pi * (strake + across * (1 + lap)) / strakes;
        const double size = scale * (lap > 0 && strake % 2 == 1 ? 1.001 : 1);
        return Vec3{(16 - 2 * layer) * size * std::cos(angle_rad),
                    (10 - layer) * size * std::sin(angle_rad), (120 - 8 * layer) * z};
      };
      for (const double end : {-1, 1}) {
        for (const auto& [scale, z] : {std::pair{1.0, 0.0}, {0.001, 1.1 * end}}) {
          hull.push_back({{at_m(0, 1, end), at_m(1, 1, end), at_m(1, scale, z)}});
          hull.push_back({{at_m(0, 1, end), at_m(1, scale, z), at_m(0, scale, z)}});
        }
      }
    }
  }
  return hull;
}

TEST_F(Check, TheSearchForWaysInFinishesAmongLongLappedPlates) {
  const std::string_view toml =
      "plates.'*' = 20\ncompartments.core = { kind = 'citadel', box_m = [[-6, -4, -70], [6, 4, "
      "70]] }";
  Triangles hull = straked_hull(0.1);
  ASSERT_EQ(hull.size(), 6144);
  EXPECT_THAT(kinds(hull, toml), AllOf(Not(Contains("unfinished")), Not(Contains("way_in"))));
  std::erase_if(hull, [](const Triangle& face) {
    const Vec3 middle_m = centroid_of(face);
    return middle_m.x > 0 && middle_m.y > 0 && middle_m.y < 0.2 && middle_m.z > 0;
  });
  EXPECT_THAT(kinds(hull, toml), AllOf(Not(Contains("unfinished")), Contains("way_in")));
}

}  // namespace
}  // namespace broadside::test
