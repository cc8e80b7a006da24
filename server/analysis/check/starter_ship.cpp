#include "server/analysis/check/starter_ship.hpp"

#include <set>

#include <fmt/core.h>

#include "common/read_file.hpp"
#include "common/text.hpp"
#include "common/write_file.hpp"
#include "server/content/suggest.hpp"

namespace broadside {
namespace {

namespace fs = std::filesystem;

std::string toml_point(Vec3 point_m) {
  const auto rounded = [](double value_m) { return std::round(value_m * 100) / 100 + 0.0; };
  return fmt::format("[{}, {}, {}]", rounded(point_m.x), rounded(point_m.y), rounded(point_m.z));
}

// The mesh's own name is kept even if it is a link, since its extension gives its format.
std::string path_between(const fs::path& file, const fs::path& mesh_file) {
  std::error_code error;
  const fs::path folder =
      fs::proximate(fs::absolute(mesh_file).parent_path(), fs::absolute(file).parent_path(), error);
  std::string path = (folder / mesh_file.filename()).lexically_normal().string();
  if (error || path != printable(path) || path.find('\\') != path.npos) {
    refuse_file(mesh_file,
                "its path cannot be written in a ship file; rename it without backslashes, control "
                "characters or invalid UTF-8");
  }
  return path;
}

// It guesses only the values without which the mesh would not load.
std::string placement_lines(const Box& bounds) {
  const double scale = likely_scale(bounds);
  const Vec3 center_m = bounds.center_m() * scale;
  const bool is_too_far = length(center_m) + mesh_size_max_m > mesh_reach_max_m;
  return fmt::format(
      "scale = {:g}  # Meters to each of the mesh's units.{}\n"
      "up = \"+y\"  # The mesh's axes. An STL file from Blender has up = \"+z\" and bow = \"-y\".\n"
      "bow = \"+z\"\n"
      "offset_m = {}  # Brings the waterline amidships to the origin.\n",
      scale, scale == 1 ? "" : " A guess.", toml_point(is_too_far ? -center_m : Vec3{}));
}

// A thickness that the mesh gives is left to the mesh, so that a change there takes effect.
std::string plate_lines(const std::vector<CheckedPlate>& plates) {
  std::string text;
  std::set<std::string> keys;
  for (const auto& [plate, source, triangles, area_m2] : plates) {
    const std::string key = toml_string(plate.name.empty() ? "*" : plate.name);
    if (source == ThicknessSource::extras || source == ThicknessSource::name) {
      text += fmt::format("# {} = {}  # As the mesh says.\n", key, plate.thickness_mm);
    } else if (keys.insert(key).second) {
      text += source == ThicknessSource::none
                  ? fmt::format("{} = {}  # A placeholder.\n", key, placeholder_mm)
                  : fmt::format("{} = {}\n", key, plate.thickness_mm);
    }
  }
  return text;
}

}  // namespace

void write_starter_ship(const fs::path& file, const fs::path& mesh_file, const ShipCheck& check) {
  if (!same_but_for_case(file.extension().string(), ".toml")) {
    refuse_file(file, "is not a valid name for a ship file; end it in .toml");
  }
  const std::string text = fmt::format(
      "format = 1\n"
      "mesh = {}\n"
      "{}"
      "# hit_points = 60000  # Without them the ship cannot sink.\n"
      "\n[plates]  # In mm, by material or else by object.\n"
      "{}"
      "\n# Shells do damage only in compartments. Each is a box, or a closed object of the mesh.\n"
      "# [compartments.machinery]\n"
      "# kind = \"engine\"\n"
      "# box_m = [[-10, -8, -60], [10, 2, 60]]\n",
      toml_string(path_between(file, mesh_file)), placement_lines(check.bounds),
      plate_lines(check.plates));
  write_file(file, text, IfExists::refuse);
}

}  // namespace broadside
