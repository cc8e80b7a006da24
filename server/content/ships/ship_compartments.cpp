#include "server/content/ships/ship_compartments.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/battle/catalog/ranges.hpp"
#include "server/content/mesh_keys.hpp"
#include "server/content/ships/holes.hpp"
#include "server/content/ships/rig_settings.hpp"
#include "server/content/ships/solid.hpp"
#include "server/content/ships/thickness_in_name.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

using Faces = std::span<const Face* const>;

void shape_as_box(const TomlValue& corners, Compartment& compartment) {
  for (const TomlValue& corner : corners.list(2, 2)) {
    compartment.box.add(corner.vec3(ship_frame_range_m));
  }
  const Vec3 size_m = compartment.box.size_m();
  compartment.volume_m3 = size_m.x * size_m.y * size_m.z;
  if (compartment.volume_m3 < volume_min_m3) {
    corners.refuse(corners.name() + " is flat; give two corners that differ in x, y and z");
  }
}

// The last such word counts, so turret_1_magazine is a magazine.
CompartmentKind kind_in_name(std::string_view name) {
  const std::string lower = lowered(name);
  CompartmentKind kind = CompartmentKind::hull;
  std::size_t latest = 0;
  for (std::size_t index = 0; index < compartment_kind_names.size(); ++index) {
    const std::size_t at = lower.rfind(compartment_kind_names[index]);
    if (at == lower.npos || at < latest) continue;
    latest = at;
    kind = static_cast<CompartmentKind>(index);
  }
  return kind;
}

TomlTable open_compartment(const TomlValue& entry) {
  return entry.table({"kind", "box_m", "object", "is_armor", "hit_points", "module_hit_points"});
}

bool has_shape(const TomlTable& entry) { return entry.find("box_m") || entry.find("object"); }

void apply_settings(const RigSettings& settings, Compartment& compartment) {
  if (const auto kind = settings.in_file("kind")) {
    compartment.kind = static_cast<CompartmentKind>(kind->choice(compartment_kind_names));
  }
  compartment.hit_points = settings.number("hit_points", hit_points_range);
  compartment.module_hit_points = settings.number("module_hit_points", hit_points_range);
  if (compartment.module_hit_points && !compartment.is_module()) {
    settings.refuse("module_hit_points",
                    "does not apply, as only a turret, engine, steering or magazine is a module; "
                    "remove module_hit_points, or change the kind");
  }
}

class CompartmentReader {
 public:
  CompartmentReader(const TomlTable& file, MeshObjects& objects, ShipClass& ship,
                    Inspection* inspection)
      : file_(file), objects_(objects), ship_(ship), inspection_(inspection) {
    for (const TomlValue& entry : file.entries("plates")) plate_keys_.insert(composed(entry.key()));
  }

  // The file's own shapes come first, since they may take objects that the mesh marks.
  std::vector<const Face*> read() && {
    for (const TomlValue& entry : file_.entries("compartments")) {
      const TomlTable table = open_compartment(entry);
      if (const auto kind = table.find("kind")) kind->choice(compartment_kind_names);
      if (has_shape(table)) {
        read_from_file(entry);
        shaped_entries_.insert(composed(entry.key()));
      } else {
        overrides_.emplace(composed(entry.key()), entry);
      }
    }
    for (std::size_t index = 0; index < objects_.mesh().compartments.size(); ++index) {
      read_from_mesh(objects_.mesh().compartments[index], objects_.faces_of_marked(index));
    }
    if (!overrides_.empty()) refuse_shapeless(overrides_.begin()->second);
    return std::move(first_faces_);
  }

 private:
  [[noreturn]] void refuse_shapeless(const TomlValue& entry) const {
    Names marked;
    for (const MeshCompartment& one : objects_.mesh().compartments) marked.push_back(one.name);
    entry.refuse(fmt::format(
        "{} has no shape; give it either box_m or object{}", entry.name(),
        marked.empty() ? "" : ", or name one of the mesh's: " + suggest(entry.key(), marked)));
  }

  void read_from_file(const TomlValue& entry) {
    const TomlTable table = open_compartment(entry);
    const RigSettings settings(file_, table);
    Compartment compartment{std::string(entry.key())};
    table.at("kind");
    apply_settings(settings, compartment);
    const auto box = table.find("box_m");
    const auto object = table.find("object");
    if (box && object)
      table.refuse(entry.name() + " has two shapes; give it either box_m or object");
    const bool is_armor = settings.is_true("is_armor");
    if (object) {
      add(std::move(compartment), objects_.take_for_compartment(*object, is_armor), *object);
      return;
    }
    if (is_armor) settings.refuse("is_armor", "needs an object, as a box has no plates; remove it");
    shape_as_box(*box, compartment);
    ship_.compartments.push_back(std::move(compartment));
    first_faces_.push_back(nullptr);
  }

  void read_from_mesh(const MeshCompartment& marked, Faces faces) {
    if (faces.empty()) return;
    const std::string_view word = property(marked.properties, "compartment");
    // An object that is marked only by its name is a plate if the file gives it a thickness.
    if (word.empty() && plate_keys_.contains(marked.object)) return;
    const std::optional<CompartmentKind> kind = kind_of(marked);
    if (!kind) {
      if (word.empty()) return;
      warn("rig", file_.at("mesh"),
           fmt::format("object {} is no compartment, as {} is not a kind of one; {}",
                       in_quotes(marked.object), in_quotes(word),
                       suggest(word, compartment_kind_names)));
      return;
    }
    std::optional<TomlTable> table;
    if (const auto entry = overrides_.extract(marked.name))
      table = open_compartment(entry.mapped());
    const RigSettings settings(file_, table, marked.object, marked.properties);
    if (!settings.is_true("is_armor")) objects_.remove_from_armor(faces);
    if (shaped_entries_.contains(marked.name)) return;
    Compartment compartment{marked.name, *kind};
    apply_settings(settings, compartment);
    add(std::move(compartment), faces, file_.at("mesh"));
  }

  void add(Compartment compartment, Faces faces, const TomlValue& named_at) {
    try_or_report(inspection_, "compartment",
                  [&] { shape_as_object(faces, named_at, compartment); });
    ship_.compartments.push_back(std::move(compartment));
    first_faces_.push_back(faces.front());
  }

  void shape_as_object(Faces faces, const TomlValue& named_at, Compartment& compartment) const {
    const TriangleMesh& mesh = objects_.mesh();
    const std::string object = in_quotes(mesh.surfaces[faces.front()->surface].object);
    std::vector<Triangle> triangles;
    for (const Face* face : faces) triangles.push_back(triangle_of(mesh, *face));
    compartment.mesh = ExactMesh(triangles);
    compartment.box = compartment.mesh->bounds();
    Solid solid(*compartment.mesh);
    if (const auto edge = solid.find_open_edge()) {
      const std::optional<ClosedHoles> holes = close_small_holes(triangles);
      if (holes) {
        compartment.mesh = ExactMesh(triangles);
        solid = Solid(*compartment.mesh);
      }
      if (!holes || solid.find_open_edge()) {
        named_at.refuse(
            fmt::format("object {} is not closed: it is open along the edge from {} to "
                        "{}; fill the hole, or use box_m",
                        object, coordinates(edge->from_m), coordinates(edge->to_m)));
      }
      warn("closed_holes", named_at,
           fmt::format("object {} has {} of {:.3g} m² in all, the largest at {}, which its "
                       "compartment takes as closed, with no armor; fill {} in the mesh",
                       object, holes->count == 1 ? "a hole" : fmt::format("{} holes", holes->count),
                       holes->area_m2, coordinates(holes->largest_at_m),
                       holes->count == 1 ? "it" : "them"),
           holes->largest_at_m);
    }
    compartment.volume_m3 = solid.volume_m3();
    if (compartment.volume_m3 < volume_min_m3) {
      named_at.refuse(
          fmt::format("object {} encloses no space; check that it is not flat or doubled", object));
    }
  }

  void warn(std::string_view kind, const TomlValue& at, std::string_view message,
            std::optional<Vec3> at_m = {}) const {
    if (inspection_ == nullptr) return;
    inspection_->warn_of_file(kind, fmt::format("{}: {}", at.place(), message), at_m);
  }

  const TomlTable& file_;
  MeshObjects& objects_;
  ShipClass& ship_;
  Inspection* inspection_;
  std::set<std::string> plate_keys_;
  std::set<std::string> shaped_entries_;        // The names of the entries that have a shape.
  std::map<std::string, TomlValue> overrides_;  // The other entries, until they are used.
  std::vector<const Face*> first_faces_;
};

}  // namespace

std::optional<CompartmentKind> kind_of(const MeshCompartment& marked) {
  const std::string_view word = property(marked.properties, "compartment");
  if (word.empty() && thickness_in_name(marked.object)) return std::nullopt;
  if (word.empty() || flag_property(marked.properties, "compartment") == true)
    return kind_in_name(marked.name);
  for (std::size_t index = 0; index < compartment_kind_names.size(); ++index) {
    if (equals_ignoring_case(word, compartment_kind_names[index]))
      return static_cast<CompartmentKind>(index);
  }
  return std::nullopt;
}

bool is_marked_as_armor(const TriangleMesh& mesh, const Surface& surface) {
  if (!surface.compartment) return true;
  const MeshCompartment& marked = mesh.compartments[*surface.compartment];
  return !kind_of(marked) || flag_property(marked.properties, "is_armor") == true;
}

std::vector<const Face*> read_compartments(const TomlTable& file, MeshObjects& objects,
                                           ShipClass& ship, Inspection* inspection) {
  return CompartmentReader(file, objects, ship, inspection).read();
}

}  // namespace broadside
