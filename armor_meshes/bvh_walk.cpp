// All crossings are needed, so the order of traversal does not matter. The walk is breadth first,
// for several segments at once, and queues every node that is hit. No step then depends on the
// previous one, and there are few branches to mispredict.

#include "armor_meshes/bvh.hpp"
#include "common/check.hpp"
#include "common/prefetch.hpp"

// Highway includes this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "armor_meshes/bvh_walk.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "common/compress_store.hpp"

HWY_BEFORE_NAMESPACE();
namespace broadside::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, Bvh::width>;
using Indices = hn::RebindToSigned<Floats>;
using Number = hn::Vec<Floats>;

// In floats, a difference of points errs by up to 0.1 mm, and a triple product by eight roundings
// of its longest factor, which is 0.5 mm in 1,000 m. Each sum below has at most three such terms.
constexpr float allowance_m = 2e-3F;

HWY_INLINE Number all(float value) { return hn::Set(Floats(), value); }

struct Vector {
  Number x, y, z;
};

using Triple = std::array<float, 3>;

HWY_INLINE Triple rounded(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

HWY_INLINE Vector all(const Triple& v) { return {all(v[0]), all(v[1]), all(v[2])}; }

HWY_INLINE Vector load(const Bvh::Rows& rows, std::size_t lane) {
  return {hn::Load(Floats(), &rows[0][lane]), hn::Load(Floats(), &rows[1][lane]),
          hn::Load(Floats(), &rows[2][lane])};
}

HWY_INLINE Vector cross(const Vector& a, const Vector& b) {
  return {hn::MulSub(a.y, b.z, a.z * b.y), hn::MulSub(a.z, b.x, a.x * b.z),
          hn::MulSub(a.x, b.y, a.y * b.x)};
}

HWY_INLINE Number dot(const Vector& a, const Vector& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

// Returns the L1 norm, which is an upper bound on the length.
HWY_INLINE Number extent(const Vector& a) { return hn::Abs(a.x) + hn::Abs(a.y) + hn::Abs(a.z); }

struct Verdict {
  hn::Mask<Indices> may_cross;
  hn::Mask<Indices> crosses;
};

class Ray {
 public:
  HWY_INLINE void set(const Segment& segment, double margin_m) {
    const Vec3 margin{margin_m, margin_m, margin_m};
    from_m_ = rounded(segment.from_m);
    from_for_low_m_ = rounded(segment.from_m + margin);
    from_for_high_m_ = rounded(segment.from_m - margin);
    allowance_m_ = allowance_m + static_cast<float>(margin_m);
    run_m_ = rounded(segment.to_m - segment.from_m);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      per_m_[axis] = 1 / (run_m_[axis] + 1e-20F);  // A run of 0 must give no infinity.
    }
  }

  HWY_INLINE auto touches(const Bvh::Node& node, std::size_t lane) const {
    Number enters = all(0.0F);
    Number leaves = all(1.0F);
    HWY_UNROLL(3)
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Number low =
          (hn::Load(Floats(), &node.low_m[axis][lane]) - all(from_for_low_m_[axis])) *
          all(per_m_[axis]);
      const Number high =
          (hn::Load(Floats(), &node.high_m[axis][lane]) - all(from_for_high_m_[axis])) *
          all(per_m_[axis]);
      enters = hn::Max(enters, hn::Min(low, high));
      leaves = hn::Min(leaves, hn::Max(low, high));
    }
    return hn::RebindMask(Indices(), enters <= leaves);
  }

  // This is the Möller-Trumbore test without its division, and with a tolerance for all rounding.
  HWY_INLINE Verdict test(const Bvh::Leaf& leaf, std::size_t lane) const {
    const Vector corner = load(leaf.corner_m, lane);
    const Vector first = load(leaf.edges_m[0], lane);
    const Vector second = load(leaf.edges_m[1], lane);
    const Vector from = all(from_m_);
    const Vector run = all(run_m_);
    const Vector start{from.x - corner.x, from.y - corner.y, from.z - corner.z};
    const Vector past_second = cross(run, second);
    const Vector past_first = cross(start, first);

    // The line passes all edges on one side if these have one sign.
    const Number fall = dot(first, past_second);
    const Number u = dot(start, past_second);
    const Number v = dot(run, past_first);
    const Number w = fall - u - v;
    const Number aside = hn::Min(hn::Max(hn::Max(u, v), w), hn::Neg(hn::Min(hn::Min(u, v), w)));
    const Number aside_max = all(allowance_m_) * extent(run) * (extent(first) + extent(second));

    // The ends lie at these heights over the plane.
    const Number before = dot(second, past_first);
    const Number after = before - fall;
    const Number away = hn::Max(hn::Min(before, after), hn::Neg(hn::Max(before, after)));
    const Number away_max = all(allowance_m_) * extent(first) * extent(second);
    return {
        hn::RebindMask(Indices(), hn::And(aside <= aside_max, away <= away_max)),
        hn::RebindMask(Indices(), hn::And(aside < hn::Neg(aside_max), away < hn::Neg(away_max)))};
  }

 private:
  Triple from_m_;
  Triple from_for_low_m_;  // Moving the start has the same effect as padding the boxes.
  Triple from_for_high_m_;
  float allowance_m_;
  Triple run_m_;
  Triple per_m_;
};

// A queue of pairs of a segment and a node, a leaf or a triangle.
class Queue {
 public:
  explicit Queue(std::vector<Bvh::Pair>& buffer) : buffer_(buffer), pairs_(buffer) {}

  std::size_t size() const { return size_; }
  Bvh::Pair operator[](std::size_t index) const { return pairs_[index]; }
  std::span<const Bvh::Pair> pairs() const { return pairs_.first(size_); }

  HWY_INLINE void add(hn::Vec<Indices> pairs, hn::Mask<Indices> chosen) {
    if (HWY_UNLIKELY(size_ + Bvh::width > pairs_.size())) {
      buffer_.resize(2 * (size_ + Bvh::width));
      pairs_ = buffer_;
    }
    size_ += compress_store(Indices(), pairs, chosen, &pairs_[size_].both);
  }

 private:
  std::vector<Bvh::Pair>& buffer_;
  std::span<Bvh::Pair> pairs_;
  std::size_t size_ = 0;
};

HWY_INLINE hn::Vec<Indices> paired(const std::int32_t& indices, std::uint32_t segment) {
  return hn::Load(Indices(), &indices) + hn::Set(Indices(), static_cast<std::int32_t>(segment));
}

Bvh::Candidates walk(const Bvh::Node* nodes, const Bvh::Leaf* leaves,
                     std::span<const Segment> segments, double margin_m) {
  thread_local std::array<std::vector<Bvh::Pair>, 3> buffer;
  Queue at_nodes(buffer[0]);
  Queue at_leaves(buffer[1]);
  Queue at_triangles(buffer[2]);
  std::array<Ray, Bvh::segments_max> rays;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    rays[i].set(segments[i], margin_m);
    at_nodes.add(hn::Set(Indices(), static_cast<std::int32_t>(i)), hn::FirstN(Indices(), 1));
  }

  for (std::size_t next = 0; next < at_nodes.size(); ++next) {
    const std::uint32_t segment = at_nodes[next].segment();
    const Bvh::Node& node = nodes[at_nodes[next].index()];
    for (std::size_t lane = 0; lane < Bvh::width; lane += hn::Lanes(Floats())) {
      const auto touched = rays[segment].touches(node, lane);
      const auto children = paired(node.children[lane], segment);
      const auto is_leaf = children < hn::Zero(Indices());
      at_nodes.add(children, hn::AndNot(is_leaf, touched));
      at_leaves.add(hn::And(children, hn::Set(Indices(), INT32_MAX)), hn::And(is_leaf, touched));
    }
  }
  for (const Bvh::Pair pair : at_leaves.pairs()) prefetch(leaves[pair.index()]);
  for (const Bvh::Pair pair : at_leaves.pairs()) {
    const Bvh::Leaf& leaf = leaves[pair.index()];
    for (std::size_t lane = 0; lane < Bvh::width; lane += hn::Lanes(Floats())) {
      const auto [may_cross, crosses] = rays[pair.segment()].test(leaf, lane);
      const auto certainty = hn::IfThenElseZero(crosses, hn::Set(Indices(), INT32_MIN));
      at_triangles.add(hn::Or(paired(leaf.triangles[lane], pair.segment()), certainty), may_cross);
    }
  }
  return {at_triangles.pairs(), at_leaves.size() + at_triangles.size()};
}

}  // namespace
}  // namespace broadside::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace broadside {

HWY_EXPORT(walk);

Bvh::Candidates Bvh::find_candidates(std::span<const Segment> segments, double margin_m) const {
  BROADSIDE_CHECK(segments.size() <= segments_max);
  return HWY_DYNAMIC_DISPATCH(walk)(nodes_.data(), leaves_.data(), segments, margin_m);
}

}  // namespace broadside
#endif
