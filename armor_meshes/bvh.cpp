#include "armor_meshes/bvh.hpp"

#include <new>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "ballistics/check.hpp"

namespace broadside {
namespace {

// Ten times what rounding to floats and Embree's own arithmetic can lose at 500 m.
constexpr double padding_m = 1e-3;

#if RTC_VERSION_MAJOR >= 4
using Context = RTCRayQueryContext;
void cast_ray(RTCScene scene, Context& context, RTCRay& ray) {
  rtcInitRayQueryContext(&context);
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.context = &context;
  rtcOccluded1(scene, &ray, &arguments);
}
#else
using Context = RTCIntersectContext;
void cast_ray(RTCScene scene, Context& context, RTCRay& ray) {
  rtcInitIntersectContext(&context);
  rtcOccluded1(scene, &context, &ray);
}
#endif

struct Query : Context {
  std::vector<std::uint32_t>* found;
};

// It never reports the ray as blocked, so one traversal visits every box.
void note_candidate(const RTCOccludedFunctionNArguments* arguments) {
  static_cast<Query*>(arguments->context)->found->push_back(arguments->primID);
}

void give_bounds(const RTCBoundsFunctionArguments* arguments) {
  const auto* boxes = static_cast<const Box*>(arguments->geometryUserPtr);
  const auto [low, high] = boxes[arguments->primID].padded(padding_m);
  *arguments->bounds_o = {.lower_x = static_cast<float>(low.x),
                          .lower_y = static_cast<float>(low.y),
                          .lower_z = static_cast<float>(low.z),
                          .upper_x = static_cast<float>(high.x),
                          .upper_y = static_cast<float>(high.y),
                          .upper_z = static_cast<float>(high.z)};
}

// ThreadSanitizer cannot see how Embree's own threads synchronize, and takes their work for races.
#ifdef __SANITIZE_THREAD__
constexpr const char* device_options = "threads=1";
#else
constexpr const char* device_options = nullptr;
#endif

// Scenes keep their device alive, so it need not outlive them here.
RTCDevice device() {
  static const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> shared(
      rtcNewDevice(device_options), rtcReleaseDevice);
  BROADSIDE_CHECK(shared != nullptr);
  return shared.get();
}

}  // namespace

Bvh::Bvh(std::span<const Box> boxes) : scene_(rtcNewScene(device()), rtcReleaseScene) {
  RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_USER);
  rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(boxes.size()));
  rtcSetGeometryUserData(geometry, const_cast<Box*>(boxes.data()));  // Read only while building.
  rtcSetGeometryBoundsFunction(geometry, give_bounds, nullptr);
  rtcSetGeometryOccludedFunction(geometry, note_candidate);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene_.get(), geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(scene_.get());

  const RTCError error = rtcGetDeviceError(device());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  BROADSIDE_CHECK(error == RTC_ERROR_NONE);
}

void Bvh::find_candidates(const Segment& segment, std::vector<std::uint32_t>& found) const {
  const Vec3 run_m = segment.to_m - segment.from_m;
  RTCRay ray{.org_x = static_cast<float>(segment.from_m.x),
             .org_y = static_cast<float>(segment.from_m.y),
             .org_z = static_cast<float>(segment.from_m.z),
             .dir_x = static_cast<float>(run_m.x),
             .dir_y = static_cast<float>(run_m.y),
             .dir_z = static_cast<float>(run_m.z),
             .tfar = 1,
             .mask = ~0U};
  found.clear();
  Query query{{}, &found};
  cast_ray(scene_.get(), query, ray);
}

}  // namespace broadside
