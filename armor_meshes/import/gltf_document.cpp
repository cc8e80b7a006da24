#include "armor_meshes/import/gltf_document.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <optional>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "armor_meshes/import/rig_finder.hpp"
#include "armor_meshes/triangle_mesh.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

// What is kept of a file, and the type that each value must have. A number stands for an array of
// that many numbers.
constexpr std::string_view kept_shape = R"({
  "asset": {"version": "text"},
  "scene": "whole",
  "scenes": [{"nodes": ["whole"]}],
  "nodes": [{"name": "text", "mesh": "whole", "skin": "whole", "children": ["whole"],
             "matrix": 16, "translation": 3, "rotation": 4, "scale": 3, "weights": ["number"],
             "extras": {"thickness_mm": "thickness", "quality": "number", "solid": "switch",
                        "armor": "word", "detailed_quality": "number"}}],
  "meshes": [{"name": "text", "weights": ["number"],
              "extras": {"thickness_mm": "thickness", "quality": "number", "solid": "switch",
                         "armor": "word", "detailed_quality": "number"},
              "primitives": [{"attributes": {"POSITION": "whole"}, "indices": "whole",
                              "material": "whole", "mode": "whole"}]}],
  "materials": [{"name": "text",
                 "extras": {"thickness_mm": "thickness", "quality": "number", "solid": "switch",
                            "armor": "word", "detailed_quality": "number"}}],
  "accessors": [{"bufferView": "whole", "byteOffset": "whole", "componentType": "whole",
                 "normalized": "flag", "count": "whole", "type": "text",
                 "sparse": {"count": "whole",
                            "indices": {"bufferView": "whole", "byteOffset": "whole",
                                        "componentType": "whole"},
                            "values": {"bufferView": "whole", "byteOffset": "whole"}}}],
  "bufferViews": [{"buffer": "whole", "byteOffset": "whole", "byteLength": "whole",
                   "byteStride": "whole"}],
  "buffers": [{"uri": "text", "byteLength": "whole"}]
})";

// Two bytes of JSON can create a value that takes a hundred bytes of memory.
constexpr std::ptrdiff_t json_values_max = 10'000'000;

struct RefusedExtension {
  std::string_view name;
  std::string_view hint;
};

// These change the geometry, even in a file that does not list them as required.
constexpr auto refused_extensions = std::to_array<RefusedExtension>({
    {"KHR_draco_mesh_compression", "export again with Draco compression off"},
    {"EXT_meshopt_compression", "export again with meshopt compression off (no -c for gltfpack)"},
    {"KHR_meshopt_compression", "export again with meshopt compression off (no -c for gltfpack)"},
    {"EXT_mesh_gpu_instancing", "export again with GPU instancing off, or make the instances real"},
});

// A file may require extensions with these prefixes. The first is supported, and the rest affect
// only appearance.
constexpr auto harmless_extensions = std::to_array<std::string_view>(
    {"KHR_mesh_quantization", "KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_",
     "KHR_lights_", "EXT_lights_", "KHR_techniques_"});

struct Chunks {
  std::string json;
  std::optional<std::string> binary;
};

Chunks split_glb(std::string_view bytes, const fs::path& file) {
  const auto take = [&](std::size_t size) {
    if (bytes.size() < size) refuse_file(file, "is cut off or damaged; copy or export it again");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  const auto take_number = [&] {
    std::uint32_t number = 0;
    std::memcpy(&number, take(sizeof number).data(), sizeof number);
    return number;
  };
  constexpr std::uint32_t header_bytes = 12;
  take(4);
  if (take_number() != 2) refuse_file(file, "is not glTF 2; export it again as glTF 2.0");
  bytes = take(take_number() - header_bytes);

  Chunks chunks;
  while (!bytes.empty()) {
    const std::uint32_t size = take_number();
    const std::string_view type = take(4);
    const std::string_view data = take(size);
    // Some writers pad the text with zeros where there should be spaces.
    if (type == "JSON") chunks.json = data.substr(0, data.find_last_not_of('\0') + 1);
    if (type.starts_with("BIN")) chunks.binary = data;
  }
  return chunks;
}

json parse_json(std::string bytes, const fs::path& file) {
  const auto precedes_value = [](char mark) { return mark == ',' || mark == '[' || mark == '{'; };
  if (std::ranges::count_if(bytes, precedes_value) > json_values_max) {
    refuse_file(file, fmt::format("its JSON has more values than the limit of {}; join its "
                                  "objects, or export only the armor",
                                  json_values_max));
  }
  const std::string text = decode_text(std::move(bytes), file);
  if (const std::size_t at = find_invalid_utf8(text); at != text.npos) {
    refuse_file(
        file, fmt::format("its JSON is not valid UTF-8 at {}; save it as UTF-8, or export it again",
                          in_quotes(text.substr(at, 20))));
  }
  try {
    return json::parse(text);
  } catch (const json::exception& error) {
    // Drop the library's tag, and its echo of a token that may be megabytes long.
    std::string_view cause = error.what();
    cause = cause.substr(cause.find(' ') + 1, 200);
    refuse_file(file, fmt::format("is cut off or not glTF ({}); copy or export it again",
                                  cause.substr(0, cause.find("; last read"))));
  }
}

// Turns the rig's properties to text. A value that none of them can have is left out.
json rig_properties(const json& extras) {
  json kept = json::object();
  const auto is_number = [](const json& item) { return item.is_number(); };
  for (const std::string_view key : rig_keys) {
    const auto given = extras.find(key);
    if (given == extras.end()) continue;
    std::string text;
    if (given->is_string()) text = given->get<std::string>();
    if (given->is_boolean()) text = *given == true ? "1" : "0";
    if (given->is_number() ||
        (given->is_array() && std::all_of(given->begin(), given->end(), is_number))) {
      text = given->dump();
    }
    if (!text.empty() && text.size() <= property_bytes_max) kept[key] = text;
  }
  return kept;
}

// Any attribute may hold thicknesses. One that is malformed is left out, as it may never be used.
json other_attributes(const json& attributes) {
  json kept = json::object();
  for (const auto& [name, accessor] : attributes.items()) {
    if (accessor.is_number_unsigned() && accessor <= std::numeric_limits<int>::max()) {
      kept[name] = accessor;
    }
  }
  return kept;
}

class GltfValidator {
 public:
  explicit GltfValidator(const fs::path& file) : file_(file) {}

  json document(const json& root) const {
    if (!root.is_object()) refuse_file(file_, "is not glTF; export it again as glTF 2.0");
    if (const auto required = root.find("extensionsRequired"); required != root.end()) {
      for (const json& name : value(*required, json::array({"text"}), "extensionsRequired")) {
        require_harmless(name.get<std::string>());
      }
    }
    json kept = value(root, json::parse(kept_shape), "");
    if (!kept["asset"].contains("version") ||
        !kept["asset"]["version"].get<std::string>().starts_with("2.")) {
      refuse_file(file_, "is not glTF 2; export it again as glTF 2.0");
    }
    for (const json& node : kept["nodes"]) require_one_transform(node);
    return kept;
  }

 private:
  void require(bool holds, const std::string& place, std::string_view wanted) const {
    if (holds) return;
    refuse_file(file_, fmt::format("{} must be {}; fix it, or export again", place, wanted));
  }

  // tinygltf ignores translation, rotation and scale beside a matrix. Some exporters write both,
  // with identity values.
  void require_one_transform(const json& node) const {
    if (!node.contains("matrix")) return;
    static const json at_rest =
        json::parse(R"({"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]})");
    for (const auto& [part, nothing] : at_rest.items()) {
      require(node.value(part, nothing) == nothing, "object " + in_quotes(node.value("name", "")),
              fmt::format("placed by a matrix or a {}, not by both", part));
    }
  }

  void refuse_if_unreadable(std::string_view extension) const {
    for (const auto& [name, hint] : refused_extensions) {
      if (name != extension) continue;
      refuse_file(file_, fmt::format("uses {}, which cannot be read; {}", name, hint));
    }
  }

  void require_harmless(std::string_view extension) const {
    refuse_if_unreadable(extension);
    for (const std::string_view start : harmless_extensions) {
      if (extension.starts_with(start)) return;
    }
    refuse_file(file_, fmt::format("needs the extension {}, which cannot be read; export again "
                                   "without it",
                                   in_quotes(extension)));
  }

  json value(const json& given, const json& shape, const std::string& place) const {
    if (shape.is_object()) return object(given, shape, place);
    if (shape.is_string()) return scalar(given, shape.get_ref<const std::string&>(), place);
    require(given.is_array(), place, "an array");
    if (shape.is_number()) require(given.size() == shape, place, shape.dump() + " numbers");
    const json number = "number";
    json kept = json::array();
    for (const json& item : given) {
      kept.push_back(value(item, shape.is_array() ? shape.front() : number,
                           fmt::format("{}[{}]", place, kept.size())));
    }
    return kept;
  }

  json object(const json& given, const json& shape, const std::string& place) const {
    json kept = json::object();
    require(given.is_object() || place.ends_with(".extras"), place, "an object");
    if (place.starts_with("nodes") && place.ends_with(".extras")) kept = rig_properties(given);
    if (place.ends_with(".attributes")) kept = other_attributes(given);
    // Without `thickness_mm`, keys as common as `quality` and `solid` may belong to another
    // program.
    if (place.ends_with(".extras") && !given.contains("thickness_mm")) return kept;
    if (const auto extensions = given.find("extensions"); extensions != given.end()) {
      for (const auto& extension : extensions->items()) refuse_if_unreadable(extension.key());
    }
    std::string prefix = place;
    if (const auto name = given.find("name"); name != given.end() && name->is_string()) {
      prefix += fmt::format(" ({})", in_quotes(name->get_ref<const std::string&>()));
    }
    if (!prefix.empty()) prefix += '.';
    for (const auto& [key, inner_shape] : shape.items()) {
      const auto member = given.find(key);
      if (member == given.end() || member->is_null()) continue;
      kept[key] = value(*member, inner_shape, prefix + key);
    }
    return kept;
  }

  json scalar(const json& given, std::string_view type, const std::string& place) const {
    if (type == "word") {  // Another program may keep a value of any type under the same key.
      const bool is_word =
          given.is_string() && given.get_ref<const std::string&>().size() <= armor_bytes_max;
      return is_word ? given : json("");
    }
    if (type == "switch") {  // Blender saves true as 1.
      require(given.is_boolean() || given == 0 || given == 1, place, "true or false");
      return given == true || given == 1;
    }
    if (type == "text" || type == "flag") {
      require(type == "text" ? given.is_string() : given.is_boolean(), place,
              type == "text" ? "a string" : "true or false");
      return given;
    }
    require(given.is_number(), place, "a number, with no quotes or unit");
    const auto number = given.get<double>();
    if (type == "thickness") require(number >= 0, place, "0 or more");
    if (type != "whole") return number;
    constexpr int whole_max = std::numeric_limits<int>::max();
    require(number >= 0 && number <= whole_max && number == std::floor(number), place,
            "a whole number from 0 to 2147483647");
    return static_cast<unsigned>(number);
  }

  const fs::path& file_;
};

std::string percent_decoded(std::string_view uri) {
  std::string text;
  while (!uri.empty()) {
    unsigned char code = 0;
    const bool escaped = uri.size() >= 3 && uri.front() == '%' &&
                         std::from_chars(&uri[1], &uri[2] + 1, code, 16).ptr == &uri[2] + 1;
    text += escaped ? static_cast<char>(code) : uri.front();
    uri.remove_prefix(escaped ? 3 : 1);
  }
  return text;
}

std::string read_buffer(const std::string& uri, const fs::path& file, std::uint64_t bytes_left) {
  const fs::path name = percent_decoded(uri);
  const fs::path path = file.parent_path() / name;
  std::error_code error;
  if (name.is_absolute() || !fs::is_regular_file(path, error)) {
    refuse_file(file, fmt::format("its buffer {} is not a file beside it; copy that too, or "
                                  "export as .glb",
                                  in_quotes(uri)));
  }
  if (const auto size = fs::file_size(path, error); !error && size > bytes_left) {
    refuse_file(file, fmt::format("with its buffer {} it is {} bytes over the limit on a mesh's "
                                  "size; export only the armor, without textures",
                                  in_quotes(uri), size - bytes_left));
  }
  return read_file(path, bytes_left);
}

// Reads the buffers that are not in the text, and points their URIs at what was read.
std::vector<std::string> gather_buffers(json& buffers, std::optional<std::string> glb_chunk,
                                        const fs::path& file, std::uint64_t bytes_left) {
  std::vector<std::string> gathered;
  for (json& buffer : buffers) {
    const auto uri = buffer.value("uri", std::string());
    if (uri.starts_with("data:")) continue;
    std::string bytes;
    if (!uri.empty()) {
      bytes = read_buffer(uri, file, bytes_left);
      bytes_left -= bytes.size();
    } else if (glb_chunk) {
      bytes = *std::exchange(glb_chunk, std::nullopt);
    }
    const auto declared = buffer.value("byteLength", std::size_t{0});
    if (bytes.size() < declared) {
      refuse_file(file,
                  fmt::format("its buffer {} is cut off at {} of {} bytes; copy or export "
                              "it again",
                              uri.empty() ? "chunk" : in_quotes(uri), bytes.size(), declared));
    }
    bytes.resize(declared);
    buffer["uri"] = std::to_string(gathered.size());
    gathered.push_back(std::move(bytes));
  }
  return gathered;
}

}  // namespace

GltfDocument validate_gltf(std::string bytes, const fs::path& file, std::uint64_t bytes_max) {
  const std::uint64_t bytes_left = bytes_max - std::min<std::uint64_t>(bytes.size(), bytes_max);
  Chunks chunks = bytes.starts_with("glTF") ? split_glb(std::exchange(bytes, {}), file)
                                            : Chunks{std::move(bytes)};
  json kept = GltfValidator(file).document(parse_json(std::move(chunks.json), file));
  auto buffers = gather_buffers(kept["buffers"], std::move(chunks.binary), file, bytes_left);
  return {kept.dump(), std::move(buffers)};
}

}  // namespace broadside
