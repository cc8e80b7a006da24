#include "server/analysis/check/rig_check.hpp"

#include <map>

#include <fmt/format.h>

#include "common/text.hpp"
#include "server/content/toml/toml_table.hpp"

namespace broadside {
namespace {

// A pivot or a compartment may be this far from the armor that it belongs to.
constexpr double rig_margin_m = 3;

// A barrel's end may be this far from its muzzle.
constexpr double muzzle_margin_m = 0.5;

// The longest naval gun was 21 m long.
constexpr double gun_length_max_m = 40;

// A compartment may stick out of the armor's bounds by this share of their diagonal.
constexpr double overhang_share_max = 0.25;

// Blender has Z up and the bow toward -Y.
Vec3 ship_from_blender(Vec3 v) { return {v.x, v.z, -v.y}; }

std::string blender_axes_fix(std::string_view keys, Vec3 given_m) {
  return fmt::format(
      "it seems to be typed in Blender's axes, so write each [x, y, z] of {} as [x, z, -y]: {} "
      "becomes {}",
      keys, toml_vector(given_m), toml_vector(ship_from_blender(given_m)));
}

// The point on a turret's axis that is level with its first gun. It lies inside the gunhouse.
Vec3 breech_m(const Turret& turret) {
  return {turret.pivot_m.x, turret.muzzles_m.front().y, turret.pivot_m.z};
}

// The radius about its axis within which a turret's parts are expected.
double turret_reach_m(const Turret& turret) {
  double reach_m = 0;
  for (const Vec3 muzzle_m : turret.muzzles_m)
    reach_m = std::max(reach_m, level_length(muzzle_m - turret.pivot_m));
  return reach_m + rig_margin_m;
}

double distance_from_axis_m(const Box& box, const Turret& turret) {
  const Vec3 pivot_m = turret.pivot_m;
  return level_length({pivot_m.x - std::clamp(pivot_m.x, box.min_m.x, box.max_m.x), 0,
                       pivot_m.z - std::clamp(pivot_m.z, box.min_m.z, box.max_m.z)});
}

bool is_within_reach(const Box& box, const Turret& turret) {
  const Box reach = Box{turret.pivot_m, turret.pivot_m}.padded(turret_reach_m(turret));
  return reach.holds(box.min_m) && reach.holds(box.max_m);
}

// Returns whether the pivot and the muzzles are where a turret could be.
bool check_turret_place(const ShipClass& ship, const Turret& turret, std::uint32_t first_face,
                        Problems& problems) {
  const bool has_armor = turret.armor.size() > 0;
  // The turret's armor may be only its barrels, which begin some way from the pivot.
  const Box expected = has_armor ? turret.armor.bounds().padded(std::max(
                                       rig_margin_m, length(turret.armor.bounds().size_m()) / 2))
                                 : ship.armor.bounds().padded(rig_margin_m);
  const bool has_guns = ship.batteries[turret.battery].kind != BatteryKind::tubes;
  const auto is_possible = [&](Vec3 muzzle_m) {
    return length(muzzle_m - turret.pivot_m) <= gun_length_max_m && (muzzle_m.y >= 0 || !has_guns);
  };
  Problem problem{.kind = "turret_place", .at_m = turret.pivot_m};
  if (!expected.holds(turret.pivot_m)) {
    problem.message = fmt::format(
        "turret {} has its pivot at {}, far from {} armor, which lies around {}; {}",
        in_quotes(turret.name), coordinates(turret.pivot_m), has_armor ? "its" : "the ship's",
        coordinates(expected.center_m()),
        expected.holds(ship_from_blender(turret.pivot_m))
            ? blender_axes_fix("pivot_m and muzzles_m", turret.pivot_m)
            : "move the object's origin or pivot_m to its axis, or give it the right objects");
  } else if (const auto muzzle_m = std::ranges::find_if_not(turret.muzzles_m, is_possible);
             muzzle_m != turret.muzzles_m.end()) {
    problem.message = fmt::format(
        "turret {} has a muzzle at {}, {}; {}", in_quotes(turret.name), coordinates(*muzzle_m),
        muzzle_m->y < 0
            ? fmt::format("{:.3g} m under water", -muzzle_m->y)
            : fmt::format("{:.3g} m from its pivot", length(*muzzle_m - turret.pivot_m)),
        is_possible(ship_from_blender(*muzzle_m))
            ? blender_axes_fix("muzzles_m", *muzzle_m)
            : "move it to the end of its barrel, in the ship's frame, where the sea is at y = 0");
  } else {
    return true;
  }
  problem.more_points_m = turret.muzzles_m;
  if (has_armor) problem.faces = {first_face};
  problems.add(std::move(problem));
  return false;
}

// Connected faces that turn together.
struct RigPiece {
  std::uint32_t face;  // The first of them.
  std::optional<std::uint32_t> turret;
  Box box;
};

class RigChecker {
 public:
  RigChecker(const ShipClass& ship, const Armor& armor, Problems& problems)
      : ship_(ship), armor_(armor), problems_(problems) {
    auto first_face = static_cast<std::uint32_t>(ship.armor.size());
    for (const Turret& turret : ship.turrets) {
      first_faces_.push_back(first_face);
      is_well_placed_.push_back(check_turret_place(ship, turret, first_face, problems));
      first_face += static_cast<std::uint32_t>(turret.armor.size());
    }
  }

  void check_pieces() {
    if (ship_.turrets.empty()) return;
    const std::vector<RigPiece> pieces = find_pieces();
    find_unarmored_points(pieces);
    using Owners = std::pair<std::optional<std::uint32_t>, std::optional<std::uint32_t>>;
    std::map<Owners, Problem> by_owners;
    for (const RigPiece& piece : pieces) {
      const std::optional<std::uint32_t> intended = find_intended_turret(piece);
      if (!intended && !is_far_from_turret(piece.box, piece.turret)) continue;
      Problem& problem = by_owners[{piece.turret, intended}];
      if (problem.faces.empty()) problem = describe(piece, intended);
      problem.faces.push_back(piece.face);
    }
    for (auto& [owners, problem] : by_owners) problems_.add(std::move(problem));
  }

  void check_compartment(const Compartment& space) {
    if (space.volume_m3 == 0) return;  // The loader has refused its shape.
    if (lies_outside(space, armor_.mesh)) return warn_of_outside(space);
    const bool is_far = is_far_from_turret(space.box, space.turret);
    if (!is_far && space.kind != CompartmentKind::turret) return;
    const auto is_its_gunhouse = [&](const Turret& turret) {
      return space.box.holds(breech_m(turret)) && is_within_reach(space.box, turret);
    };
    if (space.turret && !is_far &&
        (!is_well_placed_[*space.turret] || is_its_gunhouse(ship_.turrets[*space.turret])))
      return;
    const auto intended = std::ranges::find_if(ship_.turrets, is_its_gunhouse);
    const bool has_intended = intended != ship_.turrets.end();
    if (!has_intended && !is_far) return;
    problems_.add(
        {.kind = "turret_part",
         .message =
             has_intended
                 ? fmt::format("compartment {} lies in turret {}, but turns with {}; name it {}, "
                               "or make its object a child of that turret",
                               in_quotes(space.name), in_quotes(intended->name),
                               owner_name(space.turret), in_quotes(intended->name))
                 : fmt::format("compartment {} turns with {}, but lies far from it; rename it, or "
                               "clear its object's parent",
                               in_quotes(space.name), owner_name(space.turret)),
         .at_m = space.box.center_m(),
         .compartment = space.name});
  }

 private:
  std::optional<std::uint32_t> turret_of(std::uint32_t face) const {
    const auto after = std::ranges::upper_bound(first_faces_, face);
    if (after == first_faces_.begin()) return std::nullopt;
    return static_cast<std::uint32_t>(after - first_faces_.begin() - 1);
  }

  std::vector<RigPiece> find_pieces() const {
    DisjointSets groups(armor_.mesh.size());
    armor_.topology.for_each_edge([&](std::span<const Side> sides) {
      for (std::size_t i = 1; i < sides.size(); ++i) {
        if (turret_of(sides[i - 1].face) == turret_of(sides[i].face))
          groups.join(sides[i - 1].face, sides[i].face);
      }
    });
    std::vector<RigPiece> pieces;
    std::vector<std::size_t> piece_of(armor_.mesh.size());
    for (std::uint32_t face = 0; face < armor_.mesh.size(); ++face) {
      const std::uint32_t first = groups.root(face);
      piece_of[face] = first == face ? pieces.size() : piece_of[first];
      if (first == face) pieces.push_back({face, turret_of(face)});
      for (const Vec3 corner_m : armor_.mesh.triangle(face).corners_m)
        pieces[piece_of[face]].box.add(corner_m);
    }
    return pieces;
  }

  void find_unarmored_points(std::span<const RigPiece> pieces) {
    unarmored_points_m_.resize(ship_.turrets.size());
    for (std::size_t index = 0; index < ship_.turrets.size(); ++index) {
      const Turret& turret = ship_.turrets[index];
      if (!is_well_placed_[index]) continue;
      unarmored_points_m_[index] = turret.muzzles_m;
      unarmored_points_m_[index].push_back(breech_m(turret));
    }
    for (const RigPiece& piece : pieces) {
      if (!piece.turret) continue;
      const Box near = piece.box.padded(muzzle_margin_m);
      std::erase_if(unarmored_points_m_[*piece.turret],
                    [&](Vec3 at_m) { return near.holds(at_m); });
    }
  }

  // Finds the turret whose missing barrel or gunhouse this piece is.
  std::optional<std::uint32_t> find_intended_turret(const RigPiece& piece) const {
    const Box near = piece.box.padded(muzzle_margin_m);
    for (std::uint32_t index = 0; index < ship_.turrets.size(); ++index) {
      const Turret& turret = ship_.turrets[index];
      // A barbette begins below the pivot, and so does a lower turret under the muzzles.
      if (unarmored_points_m_[index].empty() ||
          near.min_m.y < turret.pivot_m.y - 2 * muzzle_margin_m)
        continue;
      if (is_within_reach(piece.box, turret) &&
          std::ranges::any_of(unarmored_points_m_[index],
                              [&](Vec3 at_m) { return near.holds(at_m); }))
        return index;
    }
    return std::nullopt;
  }

  bool is_far_from_turret(const Box& box, std::optional<std::uint32_t> owner) const {
    if (!owner || !is_well_placed_[*owner]) return false;
    const Turret& turret = ship_.turrets[*owner];
    return distance_from_axis_m(box, turret) > turret_reach_m(turret);
  }

  std::string owner_name(std::optional<std::uint32_t> owner) const {
    return owner ? "turret " + in_quotes(ship_.turrets[*owner].name) : "no turret";
  }

  Problem describe(const RigPiece& piece, std::optional<std::uint32_t> intended) const {
    const Vec3 at_m = piece.box.center_m();
    const std::string part =
        fmt::format("a part of {} at {}", armor_.name_plate(piece.face), coordinates(at_m));
    return {.kind = "turret_part",
            .message =
                intended
                    ? fmt::format("{} is a barrel or the gunhouse of {}, but turns with {}; make "
                                  "its object a child of {}, or list it in that turret's objects",
                                  part, owner_name(intended), owner_name(piece.turret),
                                  in_quotes(ship_.turrets[*intended].name))
                    : fmt::format("{} turns with {}, but lies {:.3g} m from its axis; clear its "
                                  "object's parent, or take it out of that turret's objects",
                                  part, owner_name(piece.turret),
                                  distance_from_axis_m(piece.box, ship_.turrets[*piece.turret])),
            .at_m = at_m};
  }

  void warn_of_outside(const Compartment& space) {
    Compartment turned;
    turned.box.add(ship_from_blender(space.box.min_m));
    turned.box.add(ship_from_blender(space.box.max_m));
    const Box& bounds = armor_.mesh.bounds();
    problems_.add(
        {.kind = "compartment_place",
         .message = fmt::format(
             "compartment {}, from {} to {}, lies far outside the armor, which runs from {} to {}; "
             "{}",
             in_quotes(space.name), coordinates(space.box.min_m), coordinates(space.box.max_m),
             coordinates(bounds.min_m), coordinates(bounds.max_m),
             space.mesh || lies_outside(turned, armor_.mesh)
                 ? "move it inside, in meters and in the ship's frame"
                 : blender_axes_fix("box_m", space.box.min_m)),
         .at_m = space.box.center_m(),
         .compartment = space.name});
  }

  const ShipClass& ship_;
  const Armor& armor_;
  Problems& problems_;

  // Each of these has an element for each turret.
  std::vector<std::uint32_t> first_faces_;
  std::vector<bool> is_well_placed_;
  // The muzzles and the breech, where none of the turret's own armor is near them.
  std::vector<std::vector<Vec3>> unarmored_points_m_;
};

void check_hit_points(const ShipClass& ship, Problems& problems) {
  if (ship.hit_points && ship.compartments.empty()) {
    problems.warn("no_compartments",
                  "the ship has hit points and no compartments, and shells do damage only in "
                  "compartments; mark a closed object as one, or add [compartments.hull]");
  }
  if (!ship.hit_points && !ship.turrets.empty()) {
    problems.warn("no_hit_points",
                  "the ship has guns and no hit points, so it fires and can never sink; set "
                  "hit_points in the ship file");
  }
}

}  // namespace

bool lies_outside(const Compartment& space, const ExactMesh& armor) {
  const double diagonal_m = length(armor.bounds().size_m());
  const Box allowed = armor.bounds().padded(rig_margin_m + overhang_share_max * diagonal_m);
  if (!allowed.holds(space.box.min_m) || !allowed.holds(space.box.max_m)) return true;

  // A small room deep in a hull is far from every plate too, but it has armor on most sides.
  const Vec3 center_m = space.box.center_m();
  int shielded_sides = 0;
  for (const Vec3 axis : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
    for (const double reach_m : {2 * diagonal_m, -2 * diagonal_m})
      shielded_sides += armor.count_crossings({center_m, center_m + axis * reach_m}) > 0 ? 1 : 0;
  }
  if (shielded_sides > 1) return false;
  std::vector<std::uint32_t> near;
  armor.find_near(space.box.padded(rig_margin_m), near);
  return near.empty();
}

void check_rig(const ShipClass& ship, const Armor& armor, Problems& problems) {
  check_hit_points(ship, problems);
  RigChecker checker(ship, armor, problems);
  checker.check_pieces();
  for (const Compartment& space : ship.compartments) checker.check_compartment(space);
}

}  // namespace broadside
