#include "armor_meshes/export/armor_glb.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include <nlohmann/json.hpp>

#include "ballistics/math.hpp"
#include "broadside/input_error.hpp"

namespace broadside {
namespace {

using nlohmann::json;
using Color = std::array<double, 3>;
using Position = std::array<float, 3>;

static_assert(std::endian::native == std::endian::little,
              "numbers are written as they lie in memory");

// The viridis scale, in sRGB. It is the same for every ship, so that two can be compared.
struct ColorStop {
  double thickness_mm;
  Color srgb;
};
constexpr std::array<ColorStop, 5> color_stops{{{10, {68, 1, 84}},
                                                {25, {59, 82, 139}},
                                                {75, {33, 145, 140}},
                                                {200, {94, 201, 98}},
                                                {500, {253, 231, 37}}}};
constexpr Color trace_color{1, 0.1, 0};

// These are glTF's own enum values.
enum class Mode { lines = 1, triangles = 4 };
enum class Component { unsigned_int = 5125, single_float = 5126 };
enum class Target { vertices = 34962, indices = 34963 };

double linear_from_srgb(double level) {
  const double share = level / 255;
  return share <= 0.04045 ? share / 12.92 : math::pow((share + 0.055) / 1.055, 2.4);
}

json material(const std::string& name, const Color& color) {
  return {{"name", name},
          {"doubleSided", true},
          {"pbrMetallicRoughness",
           {{"baseColorFactor", {color[0], color[1], color[2], 1}}, {"metallicFactor", 0}}}};
}

json material(const Plate& plate) {
  json described = material(plate.name, thickness_color(plate.thickness_mm));
  json& extras = described["extras"] = {{"thickness_mm", plate.thickness_mm}};
  if (plate.quality != 1) extras["quality"] = plate.quality;
  if (plate.solid) extras["solid"] = true;
  if (plate.armor == ArmorKind::face_hardened) extras["armor"] = "face_hardened";
  if (plate.detailed_quality) extras["detailed_quality"] = *plate.detailed_quality;
  return described;
}

class GlbBuilder {
 public:
  // Floats are coarse far from the origin, so such armor is stored about its own middle.
  explicit GlbBuilder(Vec3 center_m)
      : origin_m_(length(center_m) > mesh_size_max_m ? center_m : Vec3{}) {}

  std::size_t add(const char* list, json item) {
    document_[list].push_back(std::move(item));
    return document_[list].size() - 1;
  }

  // Corners at one point become one vertex, so that an editor finds the faces joined.
  void add_object(const std::string& name, std::span<const Vec3> corners_m, Mode mode,
                  std::size_t material_index) {
    std::vector<Position> vertices;
    vertices.reserve(corners_m.size());
    for (const Vec3 corner_m : corners_m) vertices.push_back(position_of(corner_m));
    std::ranges::stable_sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    std::vector<std::uint32_t> indices;
    indices.reserve(corners_m.size());
    for (const Vec3 corner_m : corners_m) {
      indices.push_back(static_cast<std::uint32_t>(
          std::ranges::lower_bound(vertices, position_of(corner_m)) - vertices.begin()));
    }

    json primitive{{"mode", mode}, {"material", material_index}};
    primitive["attributes"]["POSITION"] = add_positions(vertices);
    primitive["indices"] =
        add("accessors", accessor(indices, "SCALAR", Component::unsigned_int, Target::indices));
    json node{{"name", name},
              {"mesh", add("meshes", {{"name", name}, {"primitives", json::array({primitive})}})}};
    if (origin_m_ != Vec3{}) node["translation"] = {origin_m_.x, origin_m_.y, origin_m_.z};
    const std::size_t index = add("nodes", std::move(node));
    document_["scenes"][0]["nodes"].push_back(index);
  }

  std::string finish() && {
    add("buffers", {{"byteLength", binary_.size()}});
    std::string text = document_.dump();
    text.append((4 - text.size() % 4) % 4, ' ');
    constexpr std::size_t headers_bytes = 12 + 8 + 8;
    const std::size_t total_bytes = headers_bytes + text.size() + binary_.size();
    if (total_bytes > std::numeric_limits<std::uint32_t>::max()) {
      throw InputError(
          "the export would exceed the limit of 4 GiB for a GLB file; use a scenario with fewer "
          "shots");
    }
    const auto number = [](std::size_t value) {
      const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
      return std::string(bytes.begin(), bytes.end());
    };
    return "glTF" + number(2) + number(total_bytes) + number(text.size()) + "JSON" + text +
           number(binary_.size()) + "BIN" + '\0' + binary_;
  }

 private:
  Position position_of(Vec3 point_m) const {
    const auto [x, y, z] = point_m - origin_m_;
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
  }

  template <class Item>
  json accessor(const std::vector<Item>& items, const char* type, Component component,
                Target target) {
    const std::size_t view = add("bufferViews", {{"buffer", 0},
                                                 {"byteOffset", binary_.size()},
                                                 {"byteLength", items.size() * sizeof(Item)},
                                                 {"target", target}});
    binary_.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
    return {{"bufferView", view},
            {"type", type},
            {"componentType", component},
            {"count", items.size()}};
  }

  std::size_t add_positions(const std::vector<Position>& vertices) {
    json positions = accessor(vertices, "VEC3", Component::single_float, Target::vertices);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [least, most] = std::ranges::minmax(
          vertices, {}, [axis](const Position& vertex) { return vertex[axis]; });
      positions["min"].push_back(least[axis]);
      positions["max"].push_back(most[axis]);
    }
    return add("accessors", std::move(positions));
  }

  Vec3 origin_m_;
  json document_ = {{"asset", {{"version", "2.0"}, {"generator", "Broadside"}}}, {"scene", 0}};
  std::string binary_;
};

}  // namespace

Color thickness_color(double thickness_mm) {
  const auto* above = std::ranges::lower_bound(color_stops.begin() + 1, color_stops.end() - 1,
                                               thickness_mm, {}, &ColorStop::thickness_mm);
  const ColorStop& below = above[-1];
  const double share = std::clamp(math::log(thickness_mm / below.thickness_mm) /
                                      math::log(above->thickness_mm / below.thickness_mm),
                                  0.0, 1.0);
  Color color{};
  for (std::size_t i = 0; i < color.size(); ++i)
    color[i] = linear_from_srgb(std::lerp(below.srgb[i], above->srgb[i], share));
  return color;
}

std::string armor_as_glb(const ExactMesh& armor, std::span<const Plate> plates,
                         std::span<const Polyline> traces) {
  std::vector<std::vector<Vec3>> corners_by_plate(plates.size());
  for (std::size_t i = 0; i < armor.size(); ++i) {
    const auto [corners_m, plate] = armor.triangle(i);
    corners_by_plate[plate].insert(corners_by_plate[plate].end(), corners_m.begin(),
                                   corners_m.end());
  }
  GlbBuilder glb(armor.bounds().center_m());
  for (std::size_t i = 0; i < plates.size(); ++i) {
    if (corners_by_plate[i].empty()) continue;
    glb.add_object(plates[i].name, corners_by_plate[i], Mode::triangles,
                   glb.add("materials", material(plates[i])));
  }
  if (!traces.empty()) {
    const std::size_t trace_material = glb.add("materials", material("shell path", trace_color));
    for (const Polyline& trace : traces) {
      std::vector<Vec3> ends_m;
      for (const Segment& segment : trace.segments)
        ends_m.insert(ends_m.end(), {segment.from_m, segment.to_m});
      if (!ends_m.empty()) glb.add_object(trace.name, ends_m, Mode::lines, trace_material);
    }
  }
  return std::move(glb).finish();
}

}  // namespace broadside
