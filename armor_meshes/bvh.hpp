#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "armor_meshes/box.hpp"

struct RTCSceneTy;

namespace broadside {

// Finds the boxes that a segment may touch. This is all that Embree is asked: it works in floats,
// with results that differ between CPUs, so it proposes and never decides.
class Bvh {
 public:
  // Boxes and segments must be finite and within about 500 m of the origin on each axis.
  explicit Bvh(std::span<const Box> boxes);

  // Replaces `found` with the index of every box that the segment touches, and perhaps a few more,
  // in no order and perhaps more than once.
  void find_candidates(const Segment& segment, std::vector<std::uint32_t>& found) const;

 private:
  std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)> scene_;
};

}  // namespace broadside
