#include "server/journal/format/content_file.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "server/journal/disk/data_dir.hpp"
#include "server/journal/format/checks.hpp"
#include "server/journal/format/compression.hpp"
#include "server/journal/format/fields.hpp"

namespace broadside {

constexpr CompartmentKind last_of(CompartmentKind /*any*/) { return CompartmentKind::turret; }
constexpr ShellKind last_of(ShellKind /*any*/) { return ShellKind::sap; }
constexpr DragTable last_of(DragTable /*any*/) { return DragTable::g7; }

void visit_fields(OneOf<Triangle, Box, TurretArc, Spawn> auto& value, auto& visit) {
  visit_all<2>(value, visit);
}

void visit_fields(OneOf<Catalog, ShellFigures> auto& value, auto& visit) {
  visit_all<3>(value, visit);
}

void visit_fields(OneOf<Plate> auto& value, auto& visit) { visit_all<4>(value, visit); }
void visit_fields(OneOf<Battery, Dispersion> auto& value, auto& visit) {
  visit_all<5>(value, visit);
}
void visit_fields(OneOf<Map> auto& value, auto& visit) { visit_all<6>(value, visit); }
void visit_fields(OneOf<Handling> auto& value, auto& visit) { visit_all<7>(value, visit); }
void visit_fields(OneOf<Compartment> auto& value, auto& visit) { visit_all<8>(value, visit); }

void visit_fields(OneOf<Turret> auto& value, auto& visit) {
  auto& [name, battery, pivot, muzzles, rest, traverse, arc, module_index, armor, lowest, highest] =
      value;
  visit(name, battery, pivot, muzzles, rest, traverse, arc, module_index, armor);
}

void visit_fields(OneOf<ShipClass> auto& value, auto& visit) {
  auto& [name, hit_points, armor, plates, compartments, handling, batteries, turrets, outline,
         detection, fire_duration, displacement, extra] = value;
  visit(name, hit_points, armor, plates, compartments, handling, batteries, turrets, outline,
        detection, fire_duration, displacement, extra);
}

void visit_fields(OneOf<ShellType> auto& value, auto& visit) {
  auto& [name, kind, caliber, mass, speed, damage, fuze_delay, fuze_threshold, penetration,
         fire_chance, ricochet, water_drag, figures, extra, speed_place] = value;
  visit(name, kind, caliber, mass, speed, damage, fuze_delay, fuze_threshold, penetration,
        fire_chance, ricochet, water_drag, figures, extra);
}

// Snapping a triangle twice is the same as once, so the mesh is rebuilt bit for bit.
static void visit_fields(const ExactMesh& mesh, Packer& packer) {
  packer(mesh.size());
  for (std::size_t i = 0; i < mesh.size(); ++i) packer(mesh.triangle(i));
}

static void visit_fields(ExactMesh& mesh, Unpacker& unpacker) {
  const auto triangles = unpacker.take<std::vector<Triangle>>();
  check_mesh(triangles);
  mesh = ExactMesh(triangles);
}

static void visit_fields(const Island& island, Packer& packer) { packer(island.triangles()); }

static void visit_fields(Map& map, Unpacker& unpacker) {
  std::vector<std::vector<Triangle>> land;
  unpacker(map.name, map.size_x_m, map.size_z_m, map.spawns, land, map.extra_json);
  check_land(land);
  for (std::vector<Triangle>& triangles : land) map.islands.emplace_back(std::move(triangles));
}

namespace {

constexpr std::string_view content_preamble{"BSCT\1\0\0\0", 8};

// Fifty million triangles.
constexpr std::size_t catalog_bytes_max = std::size_t{4} << 30;

std::string hash_content(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::vector<NamedHash> hash_each(const auto& assets) {
  std::vector<NamedHash> hashes;
  hashes.reserve(assets.size());
  for (const auto& asset : assets) hashes.push_back({asset.name, hash_content(pack(asset))});
  return hashes;
}

// They last as long as the stream.
std::string_view read_packed(ByteStream& stream, const std::string& hash) {
  const std::string_view preamble = stream.take(content_preamble.size());
  require(preamble.size() == content_preamble.size() && preamble.starts_with("BSCT"), "its format");
  if (preamble != content_preamble) {
    throw InputError(content_path(hash) +
                     " has a format version that this Broadside does not know; use a newer one");
  }
  const std::string_view packed = stream.take(catalog_bytes_max);
  require(hash_content(packed) == hash, "its hash");
  return packed;
}

bool is_stored(Disk& disk, const std::string& hash) {
  try {
    ByteStream stream(disk.open(content_path(hash), Disk::Mode::read));
    read_packed(stream, hash);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string pack_catalog(const Catalog& catalog) { return pack(catalog); }

Catalog unpack_catalog(std::string_view bytes) {
  auto catalog = unpack<Catalog>(bytes);
  check_catalog(catalog);
  return catalog;
}

ContentHashes hash_catalog(const Catalog& catalog) {
  return {hash_content(pack(catalog)), hash_each(catalog.ship_classes),
          hash_each(catalog.shell_types), hash_each(catalog.maps)};
}

std::string content_path(const std::string& hash) { return "content/" + hash + ".bsc"; }

void store_catalog(Disk& disk, const Catalog& catalog, const std::string& hash) {
  if (is_stored(disk, hash)) return;
  replace_file(disk, content_path(hash), [&](Disk::File& file) {
    Compressor compressor(file);
    compressor.add(content_preamble);
    compressor.add(pack(catalog));
    compressor.finish();
  });
}

Catalog read_catalog(Disk& disk, const std::string& hash) {
  try {
    ByteStream stream(disk.open(content_path(hash), Disk::Mode::read));
    return unpack_catalog(read_packed(stream, hash));
  } catch (const Malformed& error) {
    throw InputError(fmt::format("{} is damaged: {}; restore it from another copy",
                                 content_path(hash), error.what()));
  }
}

}  // namespace broadside
