#pragma once

#include <map>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "tests/benchmarks/tick/baseline.hpp"

namespace broadside::bench {

// Embree's own triangles, in one scene for each ship class.
class EmbreeClasses {
 public:
  EmbreeClasses(const Catalog& catalog, RTCBuildQuality quality) {
    for (const ShipClass& ship_class : catalog.ship_classes)
      scenes_[&ship_class] = build(whole_armor(ship_class), quality);
  }
  EmbreeClasses(const EmbreeClasses&) = delete;
  EmbreeClasses& operator=(const EmbreeClasses&) = delete;

  ~EmbreeClasses() {
    for (const auto& [ship_class, scene] : scenes_) rtcReleaseScene(scene);
    rtcReleaseDevice(device_);
  }

  RTCDevice device() const { return device_; }
  RTCScene scene_of(const ShipClass& ship_class) const { return scenes_.at(&ship_class); }

 private:
  RTCScene build(const ExactMesh& armor, RTCBuildQuality quality) const {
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
    rtcSetSceneBuildQuality(scene, quality);
    rtcAttachGeometry(scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(scene);
    return scene;
  }

  RTCDevice device_ = rtcNewDevice(nullptr);
  std::map<const ShipClass*, RTCScene> scenes_;
};

inline RTCRay ray_along(const Segment& segment) {
  const auto [x, y, z] = floats(segment.from_m);
  const auto [dx, dy, dz] = floats(segment.to_m - segment.from_m);
  return {.org_x = x,
          .org_y = y,
          .org_z = z,
          .dir_x = dx,
          .dir_y = dy,
          .dir_z = dz,
          .tfar = 1,
          .mask = ~0U};
}

}  // namespace broadside::bench
