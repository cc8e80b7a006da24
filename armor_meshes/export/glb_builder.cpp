#include "armor_meshes/export/glb_builder.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <type_traits>
#include <utility>

#include "ballistics/math.hpp"
#include "broadside/input_error.hpp"

namespace broadside {
namespace {

using nlohmann::json;

static_assert(std::endian::native == std::endian::little,
              "numbers are written as they lie in memory");

// These are glTF's own enum values.
enum class Mode { lines = 1, triangles = 4 };
enum class Component { unsigned_int = 5125, single_float = 5126 };
enum class Target { vertices = 34962, indices = 34963 };

json asset_description() { return {{"version", "2.0"}, {"generator", "Broadside"}}; }

std::array<float, 3> as_floats(Vec3 v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

// glTF wants a normal of length 1 even for a triangle with no area.
Vec3 face_normal(const Triangle& triangle) {
  const auto [a, b, c] = triangle.corners_m;
  const Vec3 normal = cross(b - a, c - a);
  return length(normal) > 0 ? normal / length(normal) : Vec3{0, 1, 0};
}

}  // namespace

std::size_t GlbBuilder::add(const char* list, json item) {
  document_[list].push_back(std::move(item));
  return document_[list].size() - 1;
}

template <class Item>
std::size_t GlbBuilder::add_accessor(const std::vector<Item>& items) {
  constexpr bool is_index = std::is_integral_v<Item>;
  const std::size_t view =
      add("bufferViews", {{"buffer", 0},
                          {"byteOffset", binary_.size()},
                          {"byteLength", items.size() * sizeof(Item)},
                          {"target", is_index ? Target::indices : Target::vertices}});
  binary_.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item));
  return add("accessors",
             {{"bufferView", view},
              {"type", is_index ? "SCALAR" : "VEC3"},
              {"componentType", is_index ? Component::unsigned_int : Component::single_float},
              {"count", items.size()}});
}

std::size_t GlbBuilder::add_positions(const std::vector<Floats>& positions) {
  const std::size_t index = add_accessor(positions);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto [least, most] = std::ranges::minmax(
        positions, {}, [axis](const Floats& position) { return position[axis]; });
    document_["accessors"][index]["min"].push_back(least[axis]);
    document_["accessors"][index]["max"].push_back(most[axis]);
  }
  return index;
}

// Normals are optional in glTF, but not every engine makes those that are missing. Corners with the
// same position and normal become one vertex.
json GlbBuilder::add_triangles(std::span<const Triangle> triangles, Vec3 origin_m) {
  std::map<std::pair<Floats, Floats>, std::uint32_t> vertices;
  std::vector<Floats> positions;
  std::vector<Floats> normals;
  std::vector<std::uint32_t> indices;
  for (const Triangle& triangle : triangles) {
    const Floats normal = as_floats(face_normal(triangle));
    for (const Vec3 corner_m : triangle.corners_m) {
      const Floats position = as_floats(corner_m - origin_m);
      const auto [vertex, is_new] =
          vertices.try_emplace({position, normal}, static_cast<std::uint32_t>(vertices.size()));
      indices.push_back(vertex->second);
      if (!is_new) continue;
      positions.push_back(position);
      normals.push_back(normal);
    }
  }
  return {
      {"mode", Mode::triangles},
      {"attributes", {{"POSITION", add_positions(positions)}, {"NORMAL", add_accessor(normals)}}},
      {"indices", add_accessor(indices)}};
}

json GlbBuilder::add_lines(std::span<const Segment> lines, Vec3 origin_m) {
  std::vector<Floats> ends;
  std::vector<std::uint32_t> indices;
  for (const Segment& line : lines) {
    for (const Vec3 end_m : {line.from_m, line.to_m}) {
      const Floats end = as_floats(end_m - origin_m);
      if (ends.empty() || ends.back() != end) ends.push_back(end);
      indices.push_back(static_cast<std::uint32_t>(ends.size() - 1));
    }
  }
  return {{"mode", Mode::lines},
          {"attributes", {{"POSITION", add_positions(ends)}}},
          {"indices", add_accessor(indices)}};
}

std::size_t GlbBuilder::add_material(const std::string& name, const std::array<double, 3>& color,
                                     double opacity, const json& extras) {
  json material{
      {"name", name},
      {"doubleSided", true},
      {"pbrMetallicRoughness",
       {{"baseColorFactor", {color[0], color[1], color[2], opacity}}, {"metallicFactor", 0}}}};
  if (opacity < 1) material["alphaMode"] = "BLEND";
  if (!extras.empty()) material["extras"] = extras;
  return add("materials", std::move(material));
}

std::size_t GlbBuilder::add_node(const Node& node) {
  json described{{"name", node.name}};
  const Vec3 offset_m = node.origin_m - (node.parent ? origins_m_[*node.parent] : Vec3{});
  if (offset_m != Vec3{}) described["translation"] = {offset_m.x, offset_m.y, offset_m.z};
  if (node.yaw_rad != 0) {
    const auto [sin, cos] = math::sin_cos(node.yaw_rad / 2);
    described["rotation"] = {0, sin, 0, cos};
  }
  if (!node.extras.empty()) described["extras"] = node.extras;

  json primitives;
  for (const auto& [material, triangles, lines] : node.mesh) {
    const auto keep = [&primitives, index = material](json primitive) {
      primitive["material"] = index;
      primitives.push_back(std::move(primitive));
    };
    if (!triangles.empty()) keep(add_triangles(triangles, node.origin_m));
    if (!lines.empty()) keep(add_lines(lines, node.origin_m));
  }
  if (!primitives.empty()) {
    described["mesh"] = add("meshes", {{"name", node.name}, {"primitives", primitives}});
  }

  origins_m_.push_back(node.origin_m);
  const std::size_t index = add("nodes", std::move(described));
  json& siblings =
      node.parent ? document_["nodes"][*node.parent]["children"] : document_["scenes"][0]["nodes"];
  siblings.push_back(index);
  return index;
}

std::string GlbBuilder::finish() && {
  const auto number = [](std::size_t value) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
    return std::string(bytes.begin(), bytes.end());
  };
  document_["asset"] = asset_description();
  document_["scene"] = 0;
  std::string binary_header;
  if (!binary_.empty()) {  // glTF allows no empty buffer.
    add("buffers", {{"byteLength", binary_.size()}});
    binary_header = number(binary_.size()) + "BIN" + '\0';
  }
  std::string text = document_.dump(-1, ' ', false, json::error_handler_t::replace);
  text.append((4 - text.size() % 4) % 4, ' ');
  constexpr std::size_t headers_bytes = 12 + 8;
  const std::size_t total_bytes =
      headers_bytes + text.size() + binary_header.size() + binary_.size();
  if (total_bytes > std::numeric_limits<std::uint32_t>::max()) {
    throw InputError(
        "the export would exceed the limit of 4 GiB for a GLB file; use a scenario with fewer "
        "shots");
  }
  return "glTF" + number(2) + number(total_bytes) + number(text.size()) + "JSON" + text +
         binary_header + binary_;
}

bool is_exported_glb(std::string_view bytes) {
  return bytes.starts_with("glTF") &&
         bytes.find("\"asset\":" + asset_description().dump()) != std::string_view::npos;
}

}  // namespace broadside
