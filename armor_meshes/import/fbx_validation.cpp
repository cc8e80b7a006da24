#include "armor_meshes/import/fbx_validation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "armor_meshes/import/fbx_records.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

using Id = std::int64_t;

// Assimp recurses once for each level of the hierarchy.
constexpr int ancestors_max = 256;

constexpr std::string_view in_geometry = "Objects/Geometry/";

// FBX's InheritType. The reader places every node by the second, as glTF does.
enum class Inheritance { scale_after_turning, whole_transform, no_scale };

// Anything under Objects: a Model, which is a node, a Geometry, a Material and so on.
struct Object {
  std::string kind;
  std::string name;
  Surface figures;

  // Only a Model has these.
  const Object* parent = nullptr;
  std::vector<const Object*> children;
  const Object* geometry = nullptr;
  FbxPose pose;
  Properties properties;
  Inheritance inheritance = Inheritance::scale_after_turning;
  std::vector<Id> materials;

  // Only a Geometry has these.
  FbxArrayCounts corners;
  bool has_material_list = false;
  std::uint64_t material_list_size = 0;
  const Object* first_user = nullptr;
};

// Binary has "belt\0\1Model", and text "Model::belt".
std::string_view bare_name(std::string_view name) {
  if (const std::size_t end = name.find('\0'); end != name.npos) return name.substr(0, end);
  const std::size_t colons = name.find("::");
  return colons == name.npos ? name : name.substr(colons + 2);
}

bool differ(Vec3 a, Vec3 b) { return length(a - b) > 1e-5 * length(a); }

constexpr auto pose_vectors = std::to_array<std::pair<std::string_view, Vec3 FbxPose::*>>({
    {"Lcl Translation", &FbxPose::translation},
    {"Lcl Rotation", &FbxPose::rotation_deg},
    {"Lcl Scaling", &FbxPose::scale},
    {"PreRotation", &FbxPose::pre_rotation_deg},
    {"PostRotation", &FbxPose::post_rotation_deg},
    {"RotationOffset", &FbxPose::rotation_offset},
    {"RotationPivot", &FbxPose::rotation_pivot},
    {"ScalingOffset", &FbxPose::scaling_offset},
    {"ScalingPivot", &FbxPose::scaling_pivot},
    {"GeometricTranslation", &FbxPose::geometric_translation},
    {"GeometricRotation", &FbxPose::geometric_rotation_deg},
    {"GeometricScaling", &FbxPose::geometric_scale},
});

bool is_turned(const FbxPose& pose) {
  if (pose.rotation_deg != Vec3{}) return true;
  return pose.has_rotation_space() &&
         (pose.pre_rotation_deg != Vec3{} || pose.post_rotation_deg != Vec3{});
}

// A value that is no number counts as 0, or as an infinite thickness, which is refused if a plate
// comes to use it.
void read_figure(const FbxRecord& property, Surface& figures) {
  const std::string_view name = property.value(0);
  const auto value = [&] {
    const double number = parse_number<double>(property.value(4)).value_or(0);
    return std::isfinite(number) ? number : 0;
  };
  if (name == "thickness_mm") {
    const double given_mm = parse_number<double>(property.value(4)).value_or(NAN);
    figures.thickness_mm = std::isnan(given_mm) ? INFINITY : given_mm;
  }
  if (name == "quality") figures.quality = value();
  if (name == "solid") figures.solid = value() != 0;
  if (name == "armor") figures.armor = property.value(4).substr(0, armor_bytes_max);
  if (name == "detailed_quality") figures.detailed_quality = value();
}

class RecordValidator {
 public:
  explicit RecordValidator(MeshBuilder& builder) : builder_(builder), file_(builder.file()) {
    objects_[0] = {"Model"};
  }

  void look_at(const FbxRecord& record) {
    const std::string_view path = record.path;
    if (path == "FBXHeaderExtension/FBXVersion" && number(record, 0) < 7100) {
      refuse_file(file_,
                  "is older than FBX 2011, which cannot be read; export it again as a newer "
                  "FBX, or as .glb");
    } else if (path == "GlobalSettings/Properties70/P") {
      if (const auto found = settings_.find(record.value(0)); found != settings_.end()) {
        found->second = number(record, 4);
      }
    } else if (path.starts_with("Objects/") && path.rfind('/') == path.find('/')) {
      add_object(record);
    } else if (path == "Definitions/ObjectType") {
      is_defining_models_ = record.value(0) == "Model";
    } else if (path == "Definitions/ObjectType/PropertyTemplate/Properties70/P") {
      if (is_defining_models_) read_property(record, model_template_);
    } else if (path.starts_with("Objects/") && path.ends_with("/Properties70/P") &&
               latest_ != nullptr) {
      read_figure(record, latest_->figures);
      if (latest_->kind == "Model") read_property(record, *latest_);
    } else if (path.starts_with(in_geometry) && latest_ != nullptr) {
      read_geometry(record, *latest_);
    } else if (path == "Objects/Deformer/DeformPercent" && number(record, 0) != 0) {
      refuse_deformed("shape keys (blend shapes)");
    } else if (path == "Connections/C" && record.value(0) != "OP" && record.value(0) != "PP") {
      links_.emplace_back(id(record, 1), id(record, 2));
    }
  }

  FbxDocument finish(std::string bytes) {
    std::vector<std::pair<Object*, const Object*>> instances;
    for (const auto& [from, to] : links_) {
      const auto part = objects_.find(from);
      const auto model = objects_.find(to);
      if (part == objects_.end() || model == objects_.end()) continue;
      if (model->second.kind != "Model") continue;
      if (part->second.kind == "Model") adopt(model->second, part->second);
      if (part->second.kind == "Material") model->second.materials.push_back(from);
      if (part->second.kind == "Geometry") {
        model->second.geometry = &part->second;
        instances.emplace_back(&part->second, &model->second);
      }
    }
    for (const auto& [object_id, object] : objects_) require_plain_ancestry(object);

    FbxDocument document{std::move(bytes), centimeters_from_file()};
    for (const auto& [geometry, model] : instances) {
      require_whole_material_list(*geometry, *model);
      require_same_materials(*geometry, *model);
      builder_.reserve_triangles(geometry->corners.triangles);
      document.triangles += geometry->corners.triangles;
    }
    document.root = model_of(objects_.at(0));
    return document;
  }

 private:
  template <typename Number>
  Number parsed(const FbxRecord& record, std::size_t index) const {
    if (const auto value = parse_number<Number>(record.value(index))) return *value;
    refuse_damaged(file_, fmt::format("{} has {} in place of a number", in_quotes(record.path),
                                      in_quotes(record.value(index))));
  }
  double number(const FbxRecord& record, std::size_t index) const {
    return parsed<double>(record, index);
  }
  Id id(const FbxRecord& record, std::size_t index) const { return parsed<Id>(record, index); }

  [[noreturn]] void refuse_deformed(std::string_view cause) const {
    refuse_file(file_, fmt::format("a mesh is deformed by {}, which cannot be read; apply the "
                                   "deformation, and export again without it",
                                   cause));
  }

  void add_object(const FbxRecord& record) {
    Object object{record.path.substr(record.path.find('/') + 1),
                  std::string(bare_name(record.value(1)))};
    object.pose = model_template_.pose;
    object.inheritance = model_template_.inheritance;
    const std::string_view type = record.value(2);
    if (object.kind == "Deformer" && type == "Skin") refuse_deformed("a skin (an armature)");
    if (object.kind == "Geometry" &&
        (type.ends_with("NurbsSurface") || type == "Nurbs" || type == "Patch")) {
      refuse_file(file_,
                  "has free-form (NURBS) surfaces, which cannot be read; convert them to a "
                  "mesh and export again");
    }
    if (object.kind == "Model" || object.kind == "Material") builder_.check_name(object.name);
    const auto [entry, is_new] = objects_.try_emplace(id(record, 0), std::move(object));
    if (!is_new) refuse_damaged(file_, fmt::format("two objects have the id {}", entry->first));
    latest_ = &entry->second;
  }

  void read_geometry(const FbxRecord& record, Object& geometry) const {
    const std::string_view part = std::string_view(record.path).substr(in_geometry.size());
    if (part == "PolygonVertexIndex") {
      if (geometry.corners.elements > 0) refuse_damaged(file_, "a mesh has two lists of faces");
      geometry.corners = record.array;
    } else if (part == "LayerElementMaterial/MappingInformationType") {
      geometry.has_material_list = record.value(0) == "ByPolygon";
    } else if (part == "LayerElementMaterial/Materials") {
      geometry.material_list_size = record.array.elements;
    } else if (part.starts_with("Layer") &&
               (part.find('/') == part.npos || part.ends_with("/TypedIndex"))) {
      // Assimp uses a layer's number without checking that it is present and not negative.
      if (parsed<std::int32_t>(record, 0) < 0)
        refuse_damaged(file_, "a layer's number is negative");
    }
  }

  void read_property(const FbxRecord& record, Object& model) const {
    const std::string_view name = record.value(0);
    for (const auto& [known, vector] : pose_vectors) {
      if (name != known) continue;
      model.pose.*vector = {number(record, 4), number(record, 5), number(record, 6)};
    }
    if (std::ranges::count(rig_keys, name) > 0) {
      model.properties[std::string(name)] = record.value(4).substr(0, property_bytes_max);
    }
    if (name == "RotationOrder") model.pose.rotation_order = parsed<int>(record, 4);
    if (name == "RotationActive") model.pose.is_rotation_active = number(record, 4) != 0;
    if (name == "RotationSpaceForLimitOnly") model.pose.is_for_limits_only = number(record, 4) != 0;
    if (name == "InheritType") {
      const Id type = id(record, 4);
      model.inheritance = type == 0   ? Inheritance::scale_after_turning
                          : type == 1 ? Inheritance::whole_transform
                                      : Inheritance::no_scale;
    }
  }

  // The depth is bounded, since every object's ancestors have been counted.
  FbxModel model_of(const Object& object) const {
    FbxModel model{pose_of(object), object.properties, object.figures};
    if (!model.figures.thickness_mm && object.geometry != nullptr) {
      model.figures = object.geometry->figures;
    }
    for (const Id material_id : object.materials) {
      const Object& material = objects_.at(material_id);
      if (material.figures.thickness_mm)
        model.figures_by_material[material.name] = material.figures;
    }
    for (const Object* child : object.children) model.children.push_back(model_of(*child));
    return model;
  }

  FbxPose pose_of(const Object& model) const {
    FbxPose pose = model.pose;
    if (pose.rotation_order >= 0 && pose.rotation_order < FbxPose::order_count) return pose;
    if (pose.has_rotation_space() && pose.rotation_deg != Vec3{}) {
      refuse_file(file_,
                  fmt::format("object {} has a spheric or unknown RotationOrder, which cannot "
                              "be read; give it an Euler order, and export again",
                              in_quotes(model.name)));
    }
    pose.rotation_order = 0;
    return pose;
  }

  void adopt(Object& parent, Object& child) const {
    parent.children.push_back(&child);
    if (std::exchange(child.parent, &parent) == nullptr) return;
    refuse_damaged(file_, fmt::format("object {} has two parents", in_quotes(child.name)));
  }

  void require_plain_ancestry(const Object& model) const {
    bool is_misplaced = model.inheritance == Inheritance::no_scale && model.parent != nullptr &&
                        differ({1, 1, 1}, model.parent->pose.scale);
    int count = 0;
    for (const Object* above = model.parent; above != nullptr; above = above->parent) {
      if (++count > ancestors_max) {
        refuse_file(file_, fmt::format("object {} is its own ancestor, or has more than the limit "
                                       "of {}; clear its parent, and export again",
                                       in_quotes(model.name), ancestors_max));
      }
      const bool is_uneven = differ(above->pose.scale, Vec3{1, 1, 1} * above->pose.scale.x);
      if (is_uneven && is_turned(model.pose) && model.inheritance != Inheritance::whole_transform) {
        is_misplaced = true;
      }
    }
    if (!is_misplaced) return;
    refuse_file(file_, fmt::format("object {} inherits its parents' scale in a way that cannot be "
                                   "read; apply (freeze) their scale, and export again",
                                   in_quotes(model.name)));
  }

  // Assimp gives the first material to the polygons past the end of the list of materials.
  void require_whole_material_list(const Object& geometry, const Object& model) const {
    if (model.materials.size() < 2 || !geometry.has_material_list) return;
    if (geometry.material_list_size >= geometry.corners.polygons) return;
    refuse_damaged(file_, fmt::format("object {} has more faces than its list of their materials",
                                      in_quotes(model.name)));
  }

  // Assimp gives every instance the materials of the first, and with them its thicknesses.
  void require_same_materials(Object& geometry, const Object& model) const {
    if (geometry.first_user == nullptr) geometry.first_user = &model;
    if (geometry.first_user == &model || geometry.first_user->materials == model.materials) return;
    refuse_file(file_, fmt::format("objects {} and {} share a mesh but not its materials, which "
                                   "cannot be read; give each its own mesh, or export as .glb",
                                   in_quotes(geometry.first_user->name), in_quotes(model.name)));
  }

  Vec3 axis(const std::string& name) const {
    const double which = settings_.at(name);
    const double sign = settings_.at(name + "Sign") < 0 ? -1 : 1;
    return {which == 0 ? sign : 0, which == 1 ? sign : 0, which == 2 ? sign : 0};
  }

  Transform centimeters_from_file() const {
    const Vec3 side = axis("CoordAxis");
    const Vec3 up = axis("UpAxis");
    const Vec3 front = axis("FrontAxis");
    const double unit_cm = settings_.at("UnitScaleFactor");
    if (dot(side, cross(up, front)) == 0) refuse_damaged(file_, "its three axes are not distinct");
    if (!(unit_cm > 0) || std::isinf(unit_cm))
      refuse_damaged(file_, "its unit scale is not a positive number");
    return {Vec3{side.x, up.x, front.x} * unit_cm, Vec3{side.y, up.y, front.y} * unit_cm,
            Vec3{side.z, up.z, front.z} * unit_cm};
  }

  MeshBuilder& builder_;
  const std::filesystem::path& file_;
  std::map<std::string, double, std::less<>> settings_{
      {"CoordAxis", 0}, {"CoordAxisSign", 1}, {"UpAxis", 1},         {"UpAxisSign", 1},
      {"FrontAxis", 2}, {"FrontAxisSign", 1}, {"UnitScaleFactor", 1}};
  std::map<Id, Object> objects_;
  Object model_template_;  // The properties that a Model has unless it states its own.
  bool is_defining_models_ = false;
  Object* latest_ = nullptr;
  std::vector<std::pair<Id, Id>> links_;  // From a part to what it belongs to.
};

}  // namespace

FbxDocument validate_fbx(std::string bytes, MeshBuilder& builder) {
  if (!is_binary_fbx(bytes)) bytes = decode_text(std::move(bytes), builder.file());
  RecordValidator validator(builder);
  visit_fbx_records(bytes, builder.file(), builder.limits().bytes_max,
                    [&](const FbxRecord& record) { validator.look_at(record); });
  return validator.finish(std::move(bytes));
}

}  // namespace broadside
