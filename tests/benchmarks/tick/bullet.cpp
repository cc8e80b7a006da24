// The baseline on Bullet's world ray test, with one mesh shape per ship class and one object per
// ship.

#include <deque>
#include <map>

#include <btBulletCollisionCommon.h>

#include "tests/benchmarks/tick/baseline.hpp"

namespace broadside::bench {
namespace {

btVector3 to_bullet(Vec3 v) {
  const auto [x, y, z] = floats(v);
  return {x, y, z};
}

struct Shape {
  explicit Shape(const ExactMesh& armor) {
    for (std::size_t i = 0; i < armor.size(); ++i) {
      const auto [a, b, c] = armor.triangle(i).corners_m;
      mesh.addTriangle(to_bullet(a), to_bullet(b), to_bullet(c));
    }
    bvh = std::make_unique<btBvhTriangleMeshShape>(&mesh, /*useQuantizedAabbCompression=*/true);
  }

  btTriangleMesh mesh;
  std::unique_ptr<btBvhTriangleMeshShape> bvh;
};

class Bullet final : public Baseline {
 public:
  explicit Bullet(const Scene& scene) : Baseline(scene) {
    for (const ArmorCollider& collider : scene.colliders(0)) {
      const Shape& shape =
          shapes_.try_emplace(&collider.ship_class(), whole_armor(collider.ship_class()))
              .first->second;
      btCollisionObject& ship = ships_.emplace_back();
      ship.setCollisionShape(shape.bvh.get());
      place(ship, collider.before());
      world_.addCollisionObject(&ship);
    }
  }

 private:
  static void place(btCollisionObject& ship, const Pose& pose) {
    ship.setWorldTransform(btTransform(btQuaternion({0, 1, 0}, static_cast<btScalar>(pose.yaw_rad)),
                                       to_bullet(pose.position_m)));
  }

  void place_ships(std::span<const ArmorCollider> colliders) override {
    for (std::size_t i = 0; i < colliders.size(); ++i) place(ships_[i], colliders[i].after());
    world_.updateAabbs();
    world_.computeOverlappingPairs();  // This also optimizes the broad phase's tree.
  }

  bool hits_a_ship(Vec3 from_m, Vec3 to_m) override {
    btCollisionWorld::ClosestRayResultCallback closest(to_bullet(from_m), to_bullet(to_m));
    world_.rayTest(closest.m_rayFromWorld, closest.m_rayToWorld, closest);
    return closest.hasHit();
  }

  std::map<const ShipClass*, Shape> shapes_;
  std::deque<btCollisionObject> ships_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broad_phase_;
  btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

}  // namespace

std::unique_ptr<Implementation> make_bullet(const Scene& scene) {
  return std::make_unique<Bullet>(scene);
}

}  // namespace broadside::bench
