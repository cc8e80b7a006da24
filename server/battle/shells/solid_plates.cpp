#include "server/battle/shells/solid_plates.hpp"

namespace broadside {
namespace {

// Rays start this far inside the plate, clear of the face that was crossed.
constexpr double inset_m = 8 * grid_m;

class SolidPlate {
 public:
  SolidPlate(const Contact& contact, const Crossing& entry)
      : contact_(contact),
        mesh_(contact.collider->armor(contact.part)),
        plates_(contact.collider->ship_class().plates),
        entry_(entry) {}

  // How far a ray from inside runs until it leaves. With `crack_m`, it goes on through cracks that
  // are parallel to the face that was entered.
  double distance_out_m(Vec3 from_m, Vec3 heading, double crack_m = 0) const {
    std::vector<Crossing> crossings;
    mesh_.find_crossings({from_m, from_m + heading * (2 * mesh_size_max_m)}, crossings);
    std::vector<std::uint32_t> also_inside;  // Other solid plates that overlap this one.
    std::optional<Vec3> exit_m;
    for (const Crossing& crossing : crossings) {
      if (!plates_[crossing.plate].solid) continue;
      if (exit_m) {
        if (!crossing.from_front || !is_across_crack(crossing, *exit_m, crack_m)) break;
        exit_m.reset();
      } else if (crossing.from_front) {
        also_inside.push_back(crossing.plate);
      } else if (const auto other = std::ranges::find(also_inside, crossing.plate);
                 other != also_inside.end()) {
        also_inside.erase(other);
      } else {
        exit_m = crossing.point_m;
      }
    }
    return exit_m ? length(*exit_m - from_m) : 0;
  }

  // A face is an edge if the plate is thinner in some direction along it than it is deep behind it.
  bool is_entered_by_edge() const {
    const double thickness_m = plates_[entry_.plate].thickness_mm / 1000;
    const double depth_m = distance_out_m(inside_m(), -entry_.normal);
    if (depth_m < 1.01 * thickness_m) return false;
    const Triangle face = mesh_.triangle(entry_.triangle);
    const Vec3 middle_m = entry_.point_m - entry_.normal * (thickness_m / 2);
    for (int i = 0; i < 3; ++i) {
      const Vec3 across =
          direction(cross(entry_.normal, face.corners_m[(i + 1) % 3] - face.corners_m[i]));
      const double width_m = distance_out_m(middle_m, across) + distance_out_m(middle_m, -across);
      if (width_m > 0 && width_m < 0.99 * depth_m) return true;
    }
    return false;
  }

  bool is_wall_of_crack(double crack_m) const {
    if (crack_m == 0 || !is_entered_by_edge()) return false;
    const std::optional<Crossing> opposite =
        first_entry({inside_m(), entry_.point_m + entry_.normal * crack_m});
    return opposite && dot(opposite->normal, entry_.normal) < -0.9 &&
           SolidPlate(contact_, *opposite).is_entered_by_edge();
  }

  std::optional<Crossing> first_entry(const Segment& segment) const {
    std::vector<Crossing> crossings;
    mesh_.find_crossings(segment, crossings);
    const auto first = std::ranges::find_if(crossings, [&](const Crossing& crossing) {
      return crossing.from_front && plates_[crossing.plate].solid;
    });
    return first != crossings.end() ? std::optional(*first) : std::nullopt;
  }

  Vec3 inside_m() const { return entry_.point_m - entry_.normal * inset_m; }

 private:
  bool is_across_crack(const Crossing& wall, Vec3 other_side_m, double crack_m) const {
    return dot(wall.normal, entry_.normal) > 0.9 &&
           std::abs(dot(wall.point_m - other_side_m, wall.normal)) < crack_m;
  }

  const Contact& contact_;
  const ExactMesh& mesh_;
  const std::vector<Plate>& plates_;
  const Crossing& entry_;
};

}  // namespace

std::optional<double> edge_path_m(const Contact& contact, Vec3 heading, double crack_m) {
  if (!contact.plate().solid || contact.opening) return std::nullopt;
  const SolidPlate plate(contact, contact.crossing);
  if (!plate.is_entered_by_edge()) return std::nullopt;
  return plate.distance_out_m(plate.inside_m(), heading, crack_m) + inset_m;
}

bool is_met_elsewhere(const Contact& contact, Vec3 heading, double crack_m) {
  const SolidPlate plate(contact, contact.crossing);
  if (!contact.opening) return contact.plate().solid && plate.is_wall_of_crack(crack_m);
  const std::uint32_t beside =
      contact.collider->armor(contact.part).triangle(contact.crossing.triangle).plate;
  if (!contact.collider->ship_class().plates[beside].solid) return false;
  const Vec3 from_m = contact.crossing.point_m;
  const double reach_m = 2 * crack_m / std::max(0.1, -dot(heading, contact.crossing.normal));
  const auto entry = plate.first_entry({from_m + heading * inset_m, from_m + heading * reach_m});
  return entry && (entry->plate == beside || entry->plate == contact.opening->other_plate) &&
         !SolidPlate(contact, *entry).is_wall_of_crack(crack_m);
}

}  // namespace broadside
