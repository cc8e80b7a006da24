#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>
#include <tiny_gltf.h>

#include "armor_meshes/import/gltf_model.hpp"
#include "armor_meshes/import/readers.hpp"
#include "armor_meshes/import/transform.hpp"
#include "armor_meshes/import/triangulate.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

using Use = GltfAccessor::Use;

const tinygltf::Value no_extras;

// Each value of the thickness attribute makes a plate.
constexpr std::size_t attribute_values_max = 10'000;

// A node with a mesh, and where the scene puts it.
struct Instance {
  const tinygltf::Node* node;
  Transform to_scene;
  std::string_view name;
  const tinygltf::Value* inherited_extras;  // An unnamed node is a part of its parent.
  std::size_t scene_node;
};

// A primitive that has triangles. Any number of instances may share it.
struct TrianglePrimitive {
  const tinygltf::Primitive* primitive;
  const GltfAccessor* positions;
  const GltfAccessor* indices;    // Without them, the positions are taken in order.
  const GltfAccessor* attribute;  // The one that was asked for, if the primitive has it.

  std::size_t corner_count() const { return (indices != nullptr ? indices : positions)->size(); }

  std::size_t triangle_count() const {
    if (primitive->mode == TINYGLTF_MODE_TRIANGLES) return corner_count() / 3;
    return corner_count() - 2;
  }

  CornerTriple triangle(std::uint32_t n) const {
    CornerTriple corners{3 * n, 3 * n + 1, 3 * n + 2};
    if (primitive->mode == TINYGLTF_MODE_TRIANGLE_FAN) corners = {0, n + 1, n + 2};
    if (primitive->mode == TINYGLTF_MODE_TRIANGLE_STRIP)
      corners = {n, n + 1 + n % 2, n + 2 - n % 2};
    if (indices == nullptr) return corners;
    return {indices->index(corners[0]), indices->index(corners[1]), indices->index(corners[2])};
  }
};

Surface with_figures(Surface surface,
                     std::initializer_list<const tinygltf::Value*> extras_in_order) {
  for (const tinygltf::Value* extras : extras_in_order) {
    if (!extras->Has("thickness_mm")) continue;
    surface.thickness_mm = extras->Get("thickness_mm").GetNumberAsDouble();
    if (extras->Has("quality")) surface.quality = extras->Get("quality").GetNumberAsDouble();
    surface.solid = extras->Has("solid") && extras->Get("solid").Get<bool>();
    if (extras->Has("armor")) surface.armor = extras->Get("armor").Get<std::string>();
    if (extras->Has("detailed_quality")) {
      surface.detailed_quality = extras->Get("detailed_quality").GetNumberAsDouble();
    }
    break;
  }
  return surface;
}

Properties properties_of(const tinygltf::Node& node) {
  Properties properties;
  if (!node.extras.IsObject()) return properties;
  for (const auto& [key, value] : node.extras.Get<tinygltf::Value::Object>()) {
    if (value.IsString()) properties[key] = value.Get<std::string>();
  }
  return properties;
}

Vec3 vec3_at(const std::vector<double>& numbers, std::size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

class GltfReader {
 public:
  GltfReader(const tinygltf::Model& model, MeshBuilder& builder)
      : model_(model), builder_(builder) {}

  void read() {
    std::vector<SceneNode> scene;
    const std::vector<Instance> instances = find_instances(scene);
    roles_ = builder_.add_scene(scene);
    // A small file can place a large mesh a million times, so all are counted before any is made.
    for (const Instance& instance : instances) {
      require_undeformed(instance);
      for (const TrianglePrimitive& faces : primitives_of(instance))
        builder_.reserve_triangles(faces.triangle_count());
    }
    for (const Instance& instance : instances) {
      for (const TrianglePrimitive& faces : primitives_of(instance)) place(faces, instance);
    }
  }

 private:
  [[noreturn]] void refuse_object(std::string_view name, std::string_view problem) const {
    refuse_damaged(builder_.file(), fmt::format("object {} {}", in_quotes(name), problem));
  }

  template <typename Item>
  const Item& item(const std::vector<Item>& items, int index, std::string_view kind) const {
    if (static_cast<std::size_t>(index) < items.size()) return items[index];
    refuse_damaged(builder_.file(), fmt::format("{} {} is used but not there", kind, index));
  }

  // Returns the roots of the default scene, else of the first scene, else all nodes without a
  // parent.
  std::vector<int> root_nodes() const {
    if (!model_.scenes.empty()) {
      return item(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes;
    }
    std::vector<bool> is_child(model_.nodes.size());
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) {
        item(model_.nodes, child, "node");
        is_child[child] = true;
      }
    }
    std::vector<int> roots;
    for (int index = 0; std::cmp_less(index, is_child.size()); ++index) {
      if (!is_child[index]) roots.push_back(index);
    }
    return roots;
  }

  // Returns them in file order. It does not recurse, since a chain of nodes may be of any depth.
  std::vector<Instance> find_instances(std::vector<SceneNode>& scene) const {
    struct Visit {
      int node;
      Transform parent_to_scene;
      std::string_view parent_name;
      const tinygltf::Value* parent_extras;
      std::optional<std::size_t> parent;
    };
    std::vector<Visit> waiting;
    const auto wait_for = [&](const std::vector<int>& nodes, const Transform& to_scene,
                              std::string_view name, const tinygltf::Value* extras) {
      for (std::size_t at = nodes.size(); at-- > 0;) {
        waiting.push_back({nodes[at], to_scene, name, extras});
        if (!scene.empty()) waiting.back().parent = scene.size() - 1;
      }
    };
    wait_for(root_nodes(), {}, {}, &no_extras);

    std::vector<Instance> instances;
    std::vector<bool> seen(model_.nodes.size());
    while (!waiting.empty()) {
      const Visit visit = waiting.back();
      waiting.pop_back();
      const tinygltf::Node& node = item(model_.nodes, visit.node, "node");
      const std::string_view name = name_of(node, visit.parent_name);
      if (seen[visit.node]) refuse_object(name, "has two parents, or is its own ancestor");
      seen[visit.node] = true;
      const Transform to_scene = visit.parent_to_scene.after(to_parent(node, name));
      const tinygltf::Value* inherited = node.name.empty() ? visit.parent_extras : &no_extras;
      if (node.mesh >= 0) instances.push_back({&node, to_scene, name, inherited, scene.size()});
      scene.push_back({name, visit.parent, to_scene.origin, node.mesh >= 0, node.name.empty(),
                       properties_of(node)});
      wait_for(node.children, to_scene, name,
               node.extras.Has("thickness_mm") ? &node.extras : inherited);
    }
    if (model_.scenes.empty() && std::find(seen.begin(), seen.end(), false) != seen.end()) {
      refuse_damaged(builder_.file(), "a node is its own ancestor");
    }
    return instances;
  }

  std::string_view name_of(const tinygltf::Node& node, std::string_view parent_name) const {
    if (!node.name.empty()) return node.name;
    if (node.mesh < 0) return parent_name;
    const std::string_view mesh_name = item(model_.meshes, node.mesh, "mesh").name;
    return mesh_name.empty() ? parent_name : mesh_name;
  }

  Transform to_parent(const tinygltf::Node& node, std::string_view name) const {
    if (const std::vector<double>& m = node.matrix; !m.empty()) {
      if (std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) > 1e-5) {
        refuse_object(name, "has a matrix whose last row is not 0, 0, 0, 1");
      }
      return {vec3_at(m, 0), vec3_at(m, 4), vec3_at(m, 8), vec3_at(m, 12)};
    }
    Transform local;
    if (!node.rotation.empty())
      local = Transform::turn(vec3_at(node.rotation, 0), node.rotation[3]);
    if (!node.scale.empty()) {
      local = {local.x * node.scale[0], local.y * node.scale[1], local.z * node.scale[2]};
    }
    if (!node.translation.empty()) local.origin = vec3_at(node.translation, 0);
    return local;
  }

  const GltfAccessor* accessor(int index, Use use) {
    const auto [entry, is_new] =
        accessors_.try_emplace({index, use}, model_, index, use, builder_.file());
    // Any number of accessors may share one long sparse list, and each stores its own copy.
    if (is_new) sparse_elements_ += entry->second.sparse_size();
    if (sparse_elements_ > builder_.limits().bytes_max / sizeof(std::uint32_t)) {
      refuse_file(builder_.file(), fmt::format("its sparse accessors unpack to more than the limit "
                                               "of {} bytes; export again without them",
                                               builder_.limits().bytes_max));
    }
    return &entry->second;
  }

  const std::vector<TrianglePrimitive>& primitives_of(const Instance& instance) {
    const tinygltf::Mesh& mesh = item(model_.meshes, instance.node->mesh, "mesh");
    const auto [entry, is_new] = primitives_by_mesh_.try_emplace(instance.node->mesh);
    if (is_new) {
      for (const tinygltf::Primitive& primitive : mesh.primitives) {
        if (const auto faces = triangle_primitive_of(primitive, instance.name))
          entry->second.push_back(*faces);
      }
    }
    return entry->second;
  }

  std::optional<TrianglePrimitive> triangle_primitive_of(const tinygltf::Primitive& primitive,
                                                         std::string_view name) {
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) return std::nullopt;  // Points and lines.
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) refuse_object(name, "has an unknown mode");
    const auto positions = primitive.attributes.find("POSITION");
    if (positions == primitive.attributes.end()) refuse_object(name, "has no positions");
    const TrianglePrimitive faces{
        &primitive, accessor(positions->second, Use::positions),
        primitive.indices >= 0 ? accessor(primitive.indices, Use::indices) : nullptr,
        wanted_attribute(primitive)};
    if (faces.corner_count() < 3 ||
        (primitive.mode == TINYGLTF_MODE_TRIANGLES && faces.corner_count() % 3 != 0)) {
      refuse_object(name, "has a count of corners that makes no whole triangles");
    }
    if (faces.attribute != nullptr && faces.attribute->size() != faces.positions->size()) {
      refuse_object(name, "has an attribute that is not as long as its positions");
    }
    return faces;
  }

  // Case is ignored, because Blender exports an attribute's name in capitals.
  const GltfAccessor* wanted_attribute(const tinygltf::Primitive& primitive) {
    const GltfAccessor* wanted = nullptr;
    for (const auto& [name, index] : primitive.attributes) {
      if (std::cmp_greater_equal(index, model_.accessors.size()) || name.empty() ||
          model_.accessors[index].type != TINYGLTF_TYPE_SCALAR) {
        continue;
      }
      builder_.add_attribute(name);
      if (lowered(name) == lowered(builder_.wanted_attribute()))
        wanted = accessor(index, Use::numbers);
    }
    return wanted;
  }

  double attribute_of(const CornerTriple& corners, const GltfAccessor& attribute,
                      const Instance& instance) {
    const auto refuse = [&](std::string_view problem) {
      refuse_file(builder_.file(), fmt::format("the attribute {} of object {} {}",
                                               in_quotes(builder_.wanted_attribute()),
                                               in_quotes(instance.name), problem));
    };
    const double value = attribute.number(corners[0]);
    if (!std::isfinite(value)) refuse("is infinite or not a number on a face; set it there");
    for (const std::uint32_t corner : corners) {
      if (attribute.number(corner) == value) continue;
      refuse(
          fmt::format("is both {:g} and {:g} at the corners of one face; store it on faces, or "
                      "split the edges between plates",
                      value, attribute.number(corner)));
    }
    const auto [entry, is_new] = attribute_values_.try_emplace(value, value);
    if (attribute_values_.size() > attribute_values_max) {
      refuse(fmt::format("has more than {} different values; round them", attribute_values_max));
    }
    // The float that is nearest to 50.8 stands for 50.8.
    if (is_new && value != std::floor(value)) {
      entry->second =
          parse_number<double>(fmt::format("{}", static_cast<float>(value))).value_or(value);
    }
    return entry->second;
  }

  // A viewer would show a deformed mesh somewhere other than at its stored positions.
  void require_undeformed(const Instance& instance) {
    const tinygltf::Node& node = *instance.node;
    const tinygltf::Mesh& mesh = item(model_.meshes, node.mesh, "mesh");
    const auto& weights = node.weights.empty() ? mesh.weights : node.weights;
    const bool checked = node.weights.empty() && !unmorphed_meshes_.insert(node.mesh).second;
    const bool morphed =
        !checked && std::ranges::any_of(weights, [](double weight) { return weight != 0; });
    if (node.skin < 0 && !morphed) return;
    const std::string_view cause = morphed ? "shape keys (morph targets)" : "a skin (an armature)";
    refuse_file(builder_.file(),
                fmt::format("object {} is deformed by {}, which cannot be read; apply the "
                            "deformation, and export again without it",
                            in_quotes(instance.name), cause));
  }

  std::uint32_t surface(const TrianglePrimitive& faces, const Instance& instance,
                        std::optional<double> attribute) {
    static const tinygltf::Material no_material;
    const int index = faces.primitive->material;
    const auto& material = index < 0 ? no_material : item(model_.materials, index, "material");
    const tinygltf::Node& node = *instance.node;
    const tinygltf::Mesh& mesh = model_.meshes[node.mesh];
    // The extras of an ancestor that names the object rank as the node's. Others rank last.
    const tinygltf::Value* inherited = mesh.name.empty() ? instance.inherited_extras : &no_extras;
    return builder_.surface(with_figures(
        {.object = std::string(instance.name),
         .material = material.name,
         .attribute = attribute,
         .turret = roles_[instance.scene_node].turret,
         .compartment = roles_[instance.scene_node].compartment},
        {&node.extras, inherited, &mesh.extras, &material.extras, instance.inherited_extras}));
  }

  // Many small primitives may share one large accessor, so only the positions in use are added.
  // Returns their indices in ascending order, which is the order in which they were added.
  std::vector<std::uint32_t> add_vertices(const std::vector<CornerTriple>& triangles,
                                          const GltfAccessor& positions, const Instance& instance) {
    std::vector<std::uint32_t> used;
    for (const CornerTriple& corners : triangles)
      used.insert(used.end(), corners.begin(), corners.end());
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (const std::uint32_t index : used) {
      if (index >= positions.size())
        refuse_object(instance.name, "uses a vertex that is not there");
      if (!builder_.add_vertex(instance.to_scene.of_point(positions.position(index)))) {
        refuse_object(instance.name,
                      "has a position or transform that is infinite or not a number");
      }
    }
    return used;
  }

  void place(const TrianglePrimitive& faces, const Instance& instance) {
    std::vector<CornerTriple> triangles;
    for (std::uint32_t n = 0; n < faces.triangle_count(); ++n) {
      const auto [a, b, c] = faces.triangle(n);
      // Strips are joined into one by repeating a corner.
      if (faces.primitive->mode == TINYGLTF_MODE_TRIANGLE_STRIP && (a == b || b == c || c == a)) {
        continue;
      }
      triangles.push_back(instance.to_scene.mirrors() ? CornerTriple{a, c, b}
                                                      : CornerTriple{a, b, c});
    }
    if (triangles.empty()) return;

    const std::uint32_t first_vertex = builder_.vertex_count();
    const std::vector<std::uint32_t> used = add_vertices(triangles, *faces.positions, instance);
    std::map<std::optional<double>, std::uint32_t> surfaces;
    for (CornerTriple& corners : triangles) {
      std::optional<double> value;
      if (faces.attribute != nullptr) value = attribute_of(corners, *faces.attribute, instance);
      const auto [on_surface, is_new] = surfaces.try_emplace(value);
      if (is_new) on_surface->second = surface(faces, instance, value);
      for (std::uint32_t& corner : corners) {
        const auto rank = std::ranges::lower_bound(used, corner) - used.begin();
        corner = first_vertex + static_cast<std::uint32_t>(rank);
      }
      builder_.add_face({corners, on_surface->second});
    }
  }

  const tinygltf::Model& model_;
  MeshBuilder& builder_;
  std::map<std::pair<int, Use>, GltfAccessor> accessors_;
  std::uint64_t sparse_elements_ = 0;
  std::vector<NodeRoles> roles_;
  std::map<double, double> attribute_values_;  // From each stored float to its decimal value.
  std::set<int> unmorphed_meshes_;
  std::map<int, std::vector<TrianglePrimitive>> primitives_by_mesh_;
};

}  // namespace

void read_gltf(std::string bytes, MeshBuilder& builder) {
  tinygltf::Model model;
  load_gltf_model(model, std::move(bytes), builder.file(), builder.limits().bytes_max);
  GltfReader(model, builder).read();
}

}  // namespace broadside
