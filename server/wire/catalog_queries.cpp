#include "server/wire/catalog_queries.hpp"

#include <algorithm>
#include <cmath>

#include "ballistics/aiming.hpp"
#include "server/battle/commands/command_bounds.hpp"
#include "server/wire/events.hpp"
#include "server/wire/vectors.hpp"

namespace broadside {
namespace {

// These limit a page to 64 KB, a quarter of the default outbox. A land triangle takes 36 bytes, and
// an armor triangle up to 41.
constexpr std::size_t land_triangles_max = 1750;
constexpr std::size_t armor_triangles_max = 1150;
constexpr std::size_t plates_bytes_max = 16'000;
constexpr std::size_t plate_bytes_without_name = 26;

bool is_in_bounds(const v1::AimQuery& query) {
  return query.has_from_m() && is_in_world(from_wire(query.from_m())) && query.has_target_m() &&
         is_in_world(from_wire(query.target_m())) &&
         length(from_wire(query.target_velocity_mps())) <= ship_speed_max_mps;
}

void write(const AimSolution& solution, double time_scale, v1::AimAnswer* out) {
  const Vec3 arrival_mps = solution.arrival.velocity_mps;
  out->set_in_range(solution.in_range);
  write(solution.aim_point_m, out->mutable_aim_point_m());
  write(solution.velocity_mps, out->mutable_velocity_mps());
  out->set_elevation_deg(solution.elevation_deg);
  out->set_flight_s(solution.flight_s / time_scale);
  out->set_fall_deg(fall_deg(arrival_mps));
  out->set_arrival_speed_mps(length(arrival_mps));
}

void answer_aim(const v1::AimQuery& query, const Catalog& catalog, const BattleSettings& settings,
                v1::Answer& out) {
  const auto index = index_named(catalog.shell_types, query.shell_type());
  if (!index || !catalog.shell_types[*index].has_figures_for(settings.rules.ruleset->name)) {
    return out.set_refusal(v1::REFUSAL_UNKNOWN_SHELL_TYPE);
  }
  if (!is_in_bounds(query)) return out.set_refusal(v1::REFUSAL_OUT_OF_BOUNDS);

  const ShellModel shell(catalog.shell_types[*index], settings.rules);
  const Gun gun{from_wire(query.from_m()), shell.type().muzzle_speed_mps};
  write(aim_ahead(shell.flight(), gun, from_wire(query.target_m()),
                  from_wire(query.target_velocity_mps()), settings.time_scale),
        settings.time_scale, out.mutable_aim());
}

// A mesh with no triangles still has a first page.
bool starts_a_page(std::size_t first, std::size_t triangles_each, std::size_t triangles_in_all) {
  return first == 0 || (first < triangles_in_all && first % triangles_each == 0);
}

// Fills a page from several meshes, numbered consecutively. `triangle_of(mesh, index)` supplies
// each triangle.
template <class TriangleOf>
void write_page(const std::vector<std::size_t>& mesh_starts, std::size_t first, std::size_t count,
                v1::MeshPage* out, TriangleOf triangle_of) {
  out->set_first_triangle(static_cast<std::uint32_t>(first));
  out->set_triangles_in_all(static_cast<std::uint32_t>(mesh_starts.back()));
  for (std::size_t i = first; i < std::min(first + count, mesh_starts.back()); ++i) {
    const std::size_t mesh = std::ranges::upper_bound(mesh_starts, i) - mesh_starts.begin() - 1;
    const Triangle triangle = triangle_of(mesh, i - mesh_starts[mesh]);
    for (const auto [x, y, z] : triangle.corners_m) {
      for (const double number : {x, y, z}) out->add_corners_m(static_cast<float>(number));
    }
  }
}

void write(const Plate& plate, v1::Plate* out) {
  out->set_name(plate.name);
  out->set_thickness_mm(plate.thickness_mm);
  out->set_quality(plate.quality);
  out->set_armor(to_wire(plate.armor));
}

}  // namespace

CatalogQueries::CatalogQueries(std::shared_ptr<const Catalog> catalog)
    : catalog_(std::move(catalog)) {
  for (const ShipClass& ship : catalog_->ship_classes) armor_pages_.push_back(pages_of(ship));
  for (const Map& map : catalog_->maps) land_pages_.push_back(pages_of(map));
}

v1::Answer CatalogQueries::answer(const v1::Query& query, const BattleSettings& settings) const {
  v1::Answer out;
  switch (query.kind_case()) {
    case v1::Query::kAim:
      answer_aim(query.aim(), *catalog_, settings, out);
      break;
    case v1::Query::kArmor:
      answer_armor(query.armor(), out);
      break;
    case v1::Query::kLand:
      answer_land(query.land(), out);
      break;
    case v1::Query::kShot:
    case v1::Query::kPlate:
    case v1::Query::kPaint:
    case v1::Query::kRecordings:
    case v1::Query::kPlayback:
    case v1::Query::kContent:
    case v1::Query::KIND_NOT_SET:
      out.set_refusal(v1::REFUSAL_OUT_OF_BOUNDS);
      break;
  }
  return out;
}

CatalogQueries::Pages CatalogQueries::pages_of(const ShipClass& ship) {
  Pages pages;
  pages.mesh_starts.push_back(ship.armor.size());
  for (const Turret& turret : ship.turrets) {
    pages.mesh_starts.push_back(pages.mesh_starts.back() + turret.armor.size());
  }
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < ship.plates.size(); ++i) {
    bytes += ship.plates[i].name.size() + plate_bytes_without_name;
    if (bytes < plates_bytes_max && i + 1 < ship.plates.size()) continue;
    pages.plate_starts.push_back(i + 1);
    bytes = 0;
  }
  // A ship with very many plates gets fewer triangles on a page, so that its plates have enough
  // pages.
  const std::size_t plate_pages = std::max<std::size_t>(1, pages.plate_starts.size() - 1);
  pages.triangles_each =
      std::clamp<std::size_t>(pages.mesh_starts.back() / plate_pages, 1, armor_triangles_max);
  return pages;
}

CatalogQueries::Pages CatalogQueries::pages_of(const Map& map) {
  Pages pages{.triangles_each = land_triangles_max};
  for (const Island& island : map.islands) {
    pages.mesh_starts.push_back(pages.mesh_starts.back() + island.triangles().size());
  }
  return pages;
}

void CatalogQueries::answer_armor(const v1::ArmorQuery& query, v1::Answer& out) const {
  const auto index = index_named(catalog_->ship_classes, query.ship_class());
  if (!index) return out.set_refusal(v1::REFUSAL_UNKNOWN_SHIP_CLASS);
  const ShipClass& ship = catalog_->ship_classes[*index];
  const auto& [mesh_starts, plate_starts, each] = armor_pages_[*index];
  const std::size_t first = query.first_triangle();
  if (!starts_a_page(first, each, mesh_starts.back())) {
    return out.set_refusal(v1::REFUSAL_OUT_OF_BOUNDS);
  }

  v1::ArmorAnswer& armor = *out.mutable_armor();
  write_page(mesh_starts, first, each, armor.mutable_mesh(), [&](std::size_t mesh, std::size_t i) {
    const Triangle triangle = (mesh == 0 ? ship.armor : ship.turrets[mesh - 1].armor).triangle(i);
    armor.add_triangle_plates(triangle.plate);
    armor.add_triangle_turrets(static_cast<std::uint32_t>(mesh));
    return triangle;
  });

  const std::size_t page = first / each;
  if (page + 1 >= plate_starts.size()) return;
  const bool is_last = first + each >= mesh_starts.back();
  const std::size_t end = is_last ? ship.plates.size() : plate_starts[page + 1];
  for (std::size_t i = plate_starts[page]; i < end; ++i) write(ship.plates[i], armor.add_plates());
}

void CatalogQueries::answer_land(const v1::LandQuery& query, v1::Answer& out) const {
  const auto index = index_named(catalog_->maps, query.map_name());
  if (!index) return out.set_refusal(v1::REFUSAL_UNKNOWN_MAP);
  const std::vector<Island>& islands = catalog_->maps[*index].islands;
  const Pages& pages = land_pages_[*index];
  if (!starts_a_page(query.first_triangle(), pages.triangles_each, pages.mesh_starts.back())) {
    return out.set_refusal(v1::REFUSAL_OUT_OF_BOUNDS);
  }
  write_page(pages.mesh_starts, query.first_triangle(), pages.triangles_each, out.mutable_land(),
             [&](std::size_t island, std::size_t i) { return islands[island].triangles()[i]; });
}

}  // namespace broadside
