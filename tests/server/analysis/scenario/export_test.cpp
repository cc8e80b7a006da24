#include <gmock/gmock.h>

#include "server/analysis/scenario/shell_paths.hpp"
#include "tests/server/analysis/check/check_fixture.hpp"

namespace broadside::test {
namespace {

using testing::DoubleNear;

class Export : public Check {};

TEST_F(Export, LoadsAgainAsTheSamePlates) {
  const std::string own = write_ship(object("belt", box({0, 0, 20'000}, {0.15, 5, 10})) +
                                         object("deck_9mm", side(3.001, 19'990, 20'000)),
                                     "plates = { belt = { thickness_mm = 307, solid = true }, "
                                     "deck_9mm = { thickness_mm = 50.8, quality = 0.9 } }");
  for (const std::string& name : {own, std::string("yamato")}) {
    Library library({});
    const std::uint32_t index = library.add_ship(name);
    const ShipClass& ship = library.catalog().ship_classes[index];
    const std::vector<Polyline> traces{{"shot 1", {{{}, {900, 0, 0}}}}};
    const ShipCheck before = check_ship(name, {}, {});
    const ShipModel model{.hull = whole_armor(ship), .plates = ship.plates, .traces = traces};
    const ShipCheck after = check_mesh(dir.write("out.glb", ship_as_glb(model)), {}, {});
    EXPECT_EQ(kinds(after), kinds(before));
    EXPECT_LT(length(after.bounds.max_m - before.bounds.max_m), 2e-5);
    ASSERT_EQ(after.plates.size(), before.plates.size());
    for (std::size_t i = 0; i < before.plates.size(); ++i) {
      const auto& [plate, source, triangles, area_m2] = before.plates[i];
      EXPECT_THAT(
          after.plates[i],
          testing::FieldsAre(testing::FieldsAre(plate.name, plate.thickness_mm, plate.quality,
                                                plate.solid, plate.armor, plate.detailed_quality),
                             ThicknessSource::extras, triangles, DoubleNear(area_m2, 0.01)));
    }
  }
}

TEST_F(Export, AThickerPlateIsLighter) {
  double last = 0;
  for (int thickness_mm = 10; thickness_mm <= 500; thickness_mm += 5) {
    const auto [red, green, blue] = thickness_color(thickness_mm);
    const double luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    EXPECT_GT(luminance, last) << thickness_mm;
    last = luminance;
  }
  EXPECT_EQ(thickness_color(1e6), thickness_color(500));
  EXPECT_EQ(thickness_color(0.001), thickness_color(10));
}

TEST_F(Export, APathIsUnbrokenAndBendsWhereAMovingShipWasHit) {
  write_ship(object("armor", box({}, {5, 5, 20})), any_plates);
  const Scenario shot = scenario({-300, 1, 2}, {700, 0, 0},
                                 "yaw_deg = 20\nyaw_rate_dps = 5\nvelocity_mps = [3, 0, 15]");
  const std::vector<Polyline> traces = trace_shells(shot, 1);
  ASSERT_EQ(traces.size(), 1);
  const std::vector<Segment>& path = traces[0].segments;
  EXPECT_THAT(path.front().from_m.x, DoubleNear(-5 - path_margin_m, 1e-9));
  for (std::size_t i = 1; i < path.size(); ++i) EXPECT_EQ(path[i].from_m, path[i - 1].to_m);
  const std::vector<Vec3> hits = hits_m(shot);
  EXPECT_EQ(hits.size(), 2);
  for (const Vec3 hit_m : hits) {
    EXPECT_TRUE(std::ranges::any_of(
        path, [&](const Segment& link) { return length(link.to_m - hit_m) < 1e-6; }));
  }
}

}  // namespace
}  // namespace broadside::test
