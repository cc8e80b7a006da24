// The baseline on Embree's own triangles, with one scene per ship class, instanced for each ship.

#include "tests/benchmarks/tick/embree_scene.hpp"

namespace broadside::bench {
namespace {

class Embree final : public Baseline {
 public:
  explicit Embree(const Scene& scene)
      : Baseline(scene), classes_(scene.catalog(), RTC_BUILD_QUALITY_MEDIUM) {
    for (const ArmorCollider& collider : scene.colliders(0)) {
      RTCGeometry instance = rtcNewGeometry(classes_.device(), RTC_GEOMETRY_TYPE_INSTANCE);
      rtcSetGeometryInstancedScene(instance, classes_.scene_of(collider.ship_class()));
      rtcAttachGeometry(world_, instance);
      rtcReleaseGeometry(instance);
    }
  }

  ~Embree() override { rtcReleaseScene(world_); }

 private:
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
    RTCRayHit query{.ray = ray_along({from_m, to_m}), .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(world_, &query);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(world_, &context, &query);
#endif
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
  }

  const EmbreeClasses classes_;
  RTCScene world_ = rtcNewScene(classes_.device());
};

}  // namespace

std::unique_ptr<Implementation> make_embree(const Scene& scene) {
  return std::make_unique<Embree>(scene);
}

}  // namespace broadside::bench
