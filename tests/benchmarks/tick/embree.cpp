// The baseline on Embree's own triangles, with one scene per ship class, instanced for each ship.

#include <map>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "tests/benchmarks/tick/baseline.hpp"

namespace broadside::bench {
namespace {

class Embree final : public Baseline {
 public:
  explicit Embree(const Scene& scene) : Baseline(scene) {
    std::map<const ShipClass*, RTCScene> classes;
    for (const ShipClass& ship_class : scene.catalog().ship_classes)
      classes[&ship_class] = build(whole_armor(ship_class));
    for (const ArmorCollider& collider : scene.colliders(0)) {
      RTCGeometry instance = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_INSTANCE);
      rtcSetGeometryInstancedScene(instance, classes[&collider.ship_class()]);
      rtcAttachGeometry(world_, instance);
      rtcReleaseGeometry(instance);
    }
    for (const auto& [ship_class, built] : classes) rtcReleaseScene(built);
  }

  ~Embree() override {
    rtcReleaseScene(world_);
    rtcReleaseDevice(device_);
  }

 private:
  RTCScene build(const ExactMesh& armor) const {
    RTCGeometry mesh = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* vertices = static_cast<std::array<float, 3>*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 3 * sizeof(float), 3 * armor.size()));
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), armor.size()));
    for (unsigned i = 0; i < 3 * armor.size(); ++i) {
      vertices[i] = floats(armor.triangle(i / 3).corners_m[i % 3]);
      indices[i] = i;
    }
    rtcCommitGeometry(mesh);
    RTCScene scene = rtcNewScene(device_);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return scene;
  }

  void place_ships(std::span<const ArmorCollider> colliders) override {
    for (unsigned i = 0; i < colliders.size(); ++i) {
      const CoordinateFrame frame(colliders[i].after());
      const std::array columns{floats(frame.turn_to_world({1, 0, 0})),
                               floats(frame.turn_to_world({0, 1, 0})), floats(frame.bow()),
                               floats(frame.origin_m())};
      RTCGeometry instance = rtcGetGeometry(world_, i);
      rtcSetGeometryTransform(instance, 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns.data());
      rtcCommitGeometry(instance);
    }
    rtcCommitScene(world_);
  }

  bool hits_a_ship(Vec3 from_m, Vec3 to_m) override {
    const auto [x, y, z] = floats(from_m);
    const auto [dx, dy, dz] = floats(to_m - from_m);
    RTCRayHit query{.ray = {.org_x = x,
                            .org_y = y,
                            .org_z = z,
                            .dir_x = dx,
                            .dir_y = dy,
                            .dir_z = dz,
                            .tfar = 1,
                            .mask = ~0U},
                    .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(world_, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(world_, &context, &query);
#endif
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
  }

  RTCDevice device_ = rtcNewDevice(nullptr);
  RTCScene world_ = rtcNewScene(device_);
};

}  // namespace

std::unique_ptr<Implementation> make_embree(const Scene& scene) {
  return std::make_unique<Embree>(scene);
}

}  // namespace broadside::bench
