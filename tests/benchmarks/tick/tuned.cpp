// Embree as a good engineer would use it. Shells fly with Broadside's own SIMD integrator, a grid
// finds the ships near each, and only a segment in a ship's box becomes a ray. The rays are cast
// ship by ship, in the ship's frame, and stop at any hit.

#include <bit>

#include "common/check.hpp"
#include "tests/benchmarks/tick/embree_scene.hpp"

namespace broadside::bench {
namespace {

// For each square cell, a bit for each ship that a segment which ends there may touch.
class ShipGrid {
 public:
  void clear() { cells_ = {}; }

  void add(std::size_t ship, const Box& reach) {
    for (int x = cell_of(reach.min_m.x); x <= cell_of(reach.max_m.x); ++x) {
      for (int z = cell_of(reach.min_m.z); z <= cell_of(reach.max_m.z); ++z) {
        cells_[index_of(x, z)] |= 1U << ship;
      }
    }
  }

  std::uint32_t ships_at(Vec3 point_m) const {
    return cells_[index_of(cell_of(point_m.x), cell_of(point_m.z))];
  }

 private:
  static constexpr int side = 256;  // The grid repeats after so many cells.
  static constexpr double cell_m = 32;

  static int cell_of(double place_m) { return static_cast<int>(place_m * (1 / cell_m) + 1e6); }
  static std::size_t index_of(int x, int z) { return (x & (side - 1)) * side + (z & (side - 1)); }

  std::array<std::uint32_t, std::size_t{side} * side> cells_{};
};

class Tuned final : public Implementation {
 public:
  explicit Tuned(const Scene& scene)
      : classes_(scene.catalog(), RTC_BUILD_QUALITY_HIGH),
        flight_(ShellModel(scene.shell(), scene.settings().rules).flight()),
        tick_s_(1 / scene.settings().tick_hz),
        segment_max_m_(scene.shell().muzzle_speed_mps * tick_s_) {}

  void launch(std::uint32_t /*tick*/, std::span<const FlightState> shells) override {
    for (const FlightState& shell : shells) {
      if (count_ == chunks_.size() * chunk_size) chunks_.emplace_back().resize(chunk_size);
      set(count_++, shell);
    }
  }

  std::size_t step(std::uint32_t /*tick*/, std::span<const ArmorCollider> colliders) override {
    place_ships(colliders);
    has_ended_.assign(count_, 0);
    for (std::size_t first = 0; first < count_; first += chunk_size) fly_chunk(first);
    const std::size_t hits = cast_rays();
    for (std::size_t index = count_; index-- > 0;) {
      if (has_ended_[index] == 0) continue;
      --count_;
      set(index, chunks_[count_ / chunk_size][count_ % chunk_size]);
    }
    return hits;
  }

  std::size_t shells() const override { return count_; }

 private:
  static constexpr std::size_t chunk_size = 128;  // A chunk stays in the first level of cache.

  struct Target {
    CoordinateFrame frame;
    Box bounds;
    RTCScene scene = nullptr;
    std::vector<RTCRay> rays;  // A ray's id is its shell's index.
  };

  void set(std::size_t index, const FlightState& shell) {
    chunks_[index / chunk_size].set(index % chunk_size, flight_.drag, shell, tick_s_);
  }

  void place_ships(std::span<const ArmorCollider> colliders) {
    BROADSIDE_CHECK(colliders.size() <= 32);
    targets_.resize(colliders.size());
    grid_.clear();
    for (std::size_t i = 0; i < colliders.size(); ++i) {
      Target& target = targets_[i];
      target.frame = CoordinateFrame(colliders[i].after());
      target.bounds = colliders[i].bounds();
      target.scene = classes_.scene_of(colliders[i].ship_class());
      Box world;
      for (const double x : {target.bounds.min_m.x, target.bounds.max_m.x}) {
        for (const double z : {target.bounds.min_m.z, target.bounds.max_m.z}) {
          world.add(target.frame.world_from_ship({x, 0, z}));
        }
      }
      grid_.add(i, world.padded(segment_max_m_));
    }
  }

  [[gnu::flatten]] void fly_chunk(std::size_t first) {
    FlightBatch& chunk = chunks_[first / chunk_size];
    const std::size_t count = std::min(chunk_size, count_ - first);
    for (std::size_t i = 0; i < count; ++i) starts_m_[i] = chunk[i].position_m;
    chunk.fly(flight_.air);
    for (std::size_t i = 0; i < count; ++i) {
      const Vec3 end_m = chunk[i].position_m;
      if (end_m.y < 0) has_ended_[first + i] = 1;
      for (std::uint32_t ships = grid_.ships_at(end_m); ships != 0; ships &= ships - 1) {
        Target& target = targets_[std::countr_zero(ships)];
        const Segment path{target.frame.ship_from_world(starts_m_[i]),
                           target.frame.ship_from_world(end_m)};
        if (!target.bounds.overlaps(bounds_of(path))) continue;
        target.rays.emplace_back(ray_along(path)).id = static_cast<unsigned>(first + i);
      }
    }
  }

  std::size_t cast_rays() {
    std::size_t hits = 0;
    for (Target& target : targets_) {
      for (RTCRay& ray : target.rays) {
#if RTC_VERSION_MAJOR >= 4
        rtcOccluded1(target.scene, &ray);
#else
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcOccluded1(target.scene, &context, &ray);
#endif
        if (ray.tfar >= 0) continue;
        ++hits;
        has_ended_[ray.id] = 1;
      }
      target.rays.clear();
    }
    return hits;
  }

  const EmbreeClasses classes_;
  const FlightModel flight_;
  const double tick_s_;
  const double segment_max_m_;
  std::vector<FlightBatch> chunks_;
  std::size_t count_ = 0;
  ShipGrid grid_;
  std::vector<Target> targets_;
  std::array<Vec3, chunk_size> starts_m_;
  std::vector<std::uint8_t> has_ended_;
};

}  // namespace

std::unique_ptr<Implementation> make_tuned(const Scene& scene) {
  return std::make_unique<Tuned>(scene);
}

}  // namespace broadside::bench
