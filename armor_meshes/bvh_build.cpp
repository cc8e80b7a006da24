// Embree decides what goes into which box, and the tree is then laid out for bvh_walk.cpp.

#include <limits>
#include <memory>
#include <new>
#include <tuple>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "armor_meshes/bvh.hpp"
#include "common/check.hpp"

namespace broadside {
namespace {

// This is three times the largest error of rounding to floats and of the traversal's arithmetic.
constexpr double padding_m = 1e-3;

constexpr std::array axes{&Vec3::x, &Vec3::y, &Vec3::z};

// A node or a leaf as Embree builds it, in memory that Embree frees.
struct Branch {
  bool is_leaf = false;
  std::size_t count = 0;
  std::array<std::uint32_t, Bvh::width> triangles{};
  std::array<const Branch*, Bvh::width> children{};
  std::array<RTCBounds, Bvh::width> bounds{};  // The bounds of its children.
};

Branch* new_branch(RTCThreadLocalAllocator allocator, bool is_leaf, std::size_t count) {
  return new (rtcThreadLocalAlloc(allocator, sizeof(Branch), alignof(Branch)))
      Branch{is_leaf, count};
}

void* make_node(RTCThreadLocalAllocator allocator, unsigned count, void* /*user*/) {
  return new_branch(allocator, false, count);
}

void* make_leaf(RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* primitives,
                std::size_t count, void* /*user*/) {
  Branch* const leaf = new_branch(allocator, true, count);
  for (std::size_t i = 0; i < count; ++i) leaf->triangles[i] = primitives[i].primID;
  return leaf;
}

void set_children(void* node, void** children, unsigned count, void* /*user*/) {
  for (unsigned i = 0; i < count; ++i) {
    static_cast<Branch*>(node)->children[i] = static_cast<const Branch*>(children[i]);
  }
}

void set_bounds(void* node, const RTCBounds** bounds, unsigned count, void* /*user*/) {
  for (unsigned i = 0; i < count; ++i) static_cast<Branch*>(node)->bounds[i] = *bounds[i];
}

// ThreadSanitizer cannot see how Embree's threads synchronize, and would report false races.
#ifdef __SANITIZE_THREAD__
constexpr const char* device_options = "threads=1";
#else
constexpr const char* device_options = nullptr;
#endif

RTCDevice device() {
  static const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> shared(
      rtcNewDevice(device_options), rtcReleaseDevice);
  BROADSIDE_CHECK(shared != nullptr);
  return shared.get();
}

RTCBuildPrimitive primitive_of(const Bvh::Corners& corners_m, std::size_t index) {
  Box box;
  for (const Vec3 corner_m : corners_m) box.add(corner_m);
  const auto [low, high] = box.padded(padding_m);
  return {.lower_x = static_cast<float>(low.x),
          .lower_y = static_cast<float>(low.y),
          .lower_z = static_cast<float>(low.z),
          .upper_x = static_cast<float>(high.x),
          .upper_y = static_cast<float>(high.y),
          .upper_z = static_cast<float>(high.z),
          .primID = static_cast<unsigned>(index)};
}

// The tree lasts as long as `memory`.
const Branch& build_tree(std::span<const Bvh::Corners> triangles, RTCBVH memory) {
  std::vector<RTCBuildPrimitive> primitives(triangles.size());
  for (std::size_t i = 0; i < triangles.size(); ++i) primitives[i] = primitive_of(triangles[i], i);

  RTCBuildArguments arguments = rtcDefaultBuildArguments();
  arguments.maxBranchingFactor = Bvh::width;
  arguments.maxDepth = 64;
  arguments.sahBlockSize = Bvh::width;
  arguments.minLeafSize = Bvh::width;
  arguments.maxLeafSize = Bvh::width;
  arguments.bvh = memory;
  arguments.primitives = primitives.data();
  arguments.primitiveCount = arguments.primitiveArrayCapacity = primitives.size();
  arguments.createNode = make_node;
  arguments.setNodeChildren = set_children;
  arguments.setNodeBounds = set_bounds;
  arguments.createLeaf = make_leaf;
  const auto* const root = static_cast<const Branch*>(rtcBuildBVH(&arguments));

  const RTCError error = rtcGetDeviceError(device());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  BROADSIDE_CHECK(error == RTC_ERROR_NONE && root != nullptr);
  return *root;
}

// A tree of one leaf gets a node above it, with a box that holds everything.
Branch node_above(const Branch& leaf) {
  constexpr float far_m = 1e4;
  return {.count = 1,
          .children = {&leaf},
          .bounds = {RTCBounds{-far_m, -far_m, -far_m, 0, far_m, far_m, far_m, 0}}};
}

std::int32_t stored(std::size_t index) {
  BROADSIDE_CHECK(index < INT32_MAX / Bvh::segments_max);
  return static_cast<std::int32_t>(index) * Bvh::segments_max;
}

Bvh::Node lay_out_boxes(const Branch& branch) {
  Bvh::Node node{};
  auto& [low, high, children] = node;
  low[0].fill(std::numeric_limits<float>::infinity());
  high[0].fill(std::numeric_limits<float>::infinity());
  for (std::size_t i = 0; i < branch.count; ++i) {
    const RTCBounds& box = branch.bounds[i];
    std::tie(low[0][i], low[1][i], low[2][i]) = std::tie(box.lower_x, box.lower_y, box.lower_z);
    std::tie(high[0][i], high[1][i], high[2][i]) = std::tie(box.upper_x, box.upper_y, box.upper_z);
  }
  return node;
}

Bvh::Leaf lay_out_triangles(const Branch& branch, std::span<const Bvh::Corners> triangles) {
  Bvh::Leaf leaf{};
  leaf.corner_m[0].fill(std::numeric_limits<float>::quiet_NaN());
  for (std::size_t i = 0; i < branch.count; ++i) {
    const auto& [a, b, c] = triangles[branch.triangles[i]];
    leaf.triangles[i] = stored(branch.triangles[i]);
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      leaf.corner_m[axis][i] = static_cast<float>(a.*axes[axis]);
      leaf.edges_m[0][axis][i] = static_cast<float>((b - a).*axes[axis]);
      leaf.edges_m[1][axis][i] = static_cast<float>((c - a).*axes[axis]);
    }
  }
  return leaf;
}

}  // namespace

Bvh::Bvh(std::span<const Corners> triangles) {
  const std::unique_ptr<RTCBVHTy, void (*)(RTCBVH)> memory(rtcNewBVH(device()), rtcReleaseBVH);
  const Branch& top = build_tree(triangles, memory.get());
  const Branch root = top.is_leaf ? node_above(top) : top;

  std::vector<const Branch*> branches{&root};  // One for each node.
  while (nodes_.size() < branches.size()) {
    const Branch& branch = *branches[nodes_.size()];
    Node& node = nodes_.emplace_back(lay_out_boxes(branch));
    for (std::size_t i = 0; i < branch.count; ++i) {
      if (const Branch* const child = branch.children[i]; child->is_leaf) {
        node.children[i] = stored(leaves_.size()) | INT32_MIN;
        leaves_.push_back(lay_out_triangles(*child, triangles));
      } else {
        node.children[i] = stored(branches.size());
        branches.push_back(child);
      }
    }
  }
  nodes_.shrink_to_fit();
  leaves_.shrink_to_fit();
}

void Bvh::find_candidates(const Box& box, std::vector<std::uint32_t>& found) const {
  const Box padded = box.padded(1e-3);
  const auto at = [](const Rows& rows, std::size_t lane) {
    return Vec3{rows[0][lane], rows[1][lane], rows[2][lane]};
  };
  thread_local std::vector<std::int32_t> pending;
  for (pending = {0}; !pending.empty();) {
    const std::int32_t next = pending.back();
    pending.pop_back();
    const auto index = static_cast<std::size_t>((next & INT32_MAX) / segments_max);
    for (std::size_t lane = 0; lane < width; ++lane) {
      if (next >= 0) {
        const Node& node = nodes_[index];
        const Box child{at(node.low_m, lane), at(node.high_m, lane)};
        if (is_finite(child.min_m) && child.overlaps(padded))
          pending.push_back(node.children[lane]);
      } else if (const Leaf& leaf = leaves_[index]; is_finite(at(leaf.corner_m, lane))) {
        found.push_back(static_cast<std::uint32_t>(leaf.triangles[lane] / segments_max));
      }
    }
  }
}

}  // namespace broadside
