#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "armor_meshes/import/readers.hpp"
#include "armor_meshes/import/text_numbers.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

constexpr auto npos = std::string_view::npos;

// These statements describe appearance, points, lines and curves. None of them makes a face.
constexpr auto skipped_keywords = std::to_array<std::string_view>(
    {"vt",         "vn",        "s",      "mtllib", "l",     "p",        "vp",
     "mg",         "usemap",    "maplib", "lod",    "bevel", "c_interp", "d_interp",
     "shadow_obj", "trace_obj", "cstype", "deg",    "bmat",  "step",     "curv",
     "curv2",      "parm",      "end",    "ctech",  "stech"});

// A name may hold a # that starts no comment: "plate#2", or 3ds Max's "Material #25".
std::string_view without_comment(std::string_view line) {
  std::size_t hash = line.find('#');
  if (hash == npos) return line;
  std::string_view rest = line;
  const std::string_view keyword = take_word(rest);
  if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
    while (hash != npos &&
           (!is_blank(line[hash - 1]) || (hash + 1 < line.size() && is_digit(line[hash + 1])))) {
      hash = line.find('#', hash + 1);
    }
  }
  return line.substr(0, hash);
}

class ObjReader {
 public:
  ObjReader(std::string_view text, MeshBuilder& builder)
      : rest_(text),
        ends_mid_line_(!text.ends_with('\n')),
        builder_(builder),
        decimals_(builder.file()) {}

  void read() {
    while (!rest_.empty()) read_statement(take_statement());
    decimals_.finish();
    add_polygons();
  }

 private:
  // Polygons wait for the end of the file, since they may use vertices that come after them.
  struct Polygon {
    std::size_t line;
    std::uint32_t corner_count;
    std::uint32_t surface;
  };

  [[noreturn]] void refuse(std::string_view problem) const {
    refuse_line(builder_.file(), line_, problem);
  }

  std::string_view next_line() {
    ++lines_taken_;
    return trimmed(without_comment(take_line(rest_)));
  }

  // Returns a line together with its backslash continuations.
  std::string_view take_statement() {
    std::string_view line = next_line();
    line_ = lines_taken_;
    if (!line.ends_with('\\')) return line;
    joined_.clear();
    for (; line.ends_with('\\'); line = next_line()) {
      if (rest_.empty()) refuse("the file is cut off in a continued line; export it again");
      joined_.append(trimmed(line.substr(0, line.size() - 1))) += ' ';
    }
    return joined_ += line;
  }

  void read_statement(std::string_view words) {
    const std::string_view keyword = take_word(words);
    if (keyword == "v") {
      read_vertex(words);
    } else if (keyword == "f" || keyword == "fo") {
      read_face(words);
    } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
      read_name(keyword, trimmed(words));
    } else if (keyword == "surf") {
      refuse("free-form (NURBS) surfaces cannot be read; convert them to a mesh and export again");
    } else if (!keyword.empty() &&
               std::ranges::find(skipped_keywords, keyword) == skipped_keywords.end()) {
      refuse(fmt::format("{} is not an OBJ statement; remove the line, or export the file again",
                         in_quotes(keyword)));
    }
  }

  void read_name(std::string_view keyword, std::string_view name) {
    if (keyword == "o") in_named_object_ = !name.empty();
    if (keyword == "g" && in_named_object_) return;
    // Blender writes this for a face with no material.
    if (name == "(null)") name = {};
    (keyword == "usemtl" ? names_.material : names_.object) = name;
    surface_.reset();
  }

  void read_vertex(std::string_view words) {
    std::array<double, 4> values{};
    std::size_t count = 0;
    for (auto word = take_word(words); !word.empty(); word = take_word(words), ++count) {
      const double value = decimals_.read(word, line_);
      if (count < values.size()) values[count] = value;
    }
    // After x, y and z may come a weight, or a color of three or four numbers.
    if (count < 3 || count == 5 || count > 7) {
      refuse(
          fmt::format("a vertex needs x, y and z, and this has {} numbers; fix the line, or "
                      "export the file again",
                      count));
    }
    if (count == 4 && values[3] != 1) {
      refuse("tools disagree on what a fourth number other than 1 does to a vertex; remove it");
    }
    if (!builder_.add_vertex({values[0], values[1], values[2]})) {
      refuse("a coordinate is infinite, far too large or not a number; fix or delete the vertex");
    }
  }

  // Parses one of v, v/vt, v//vn and v/vt/vn.
  std::uint32_t read_corner(std::string_view word) const {
    const std::size_t slash = std::min(word.find('/'), word.size());
    const auto number = parse_number<std::int64_t>(word.substr(0, slash));
    if (!number || word.find_first_not_of("0123456789+-/", slash) != npos ||
        std::ranges::count(word, '/') > 2) {
      refuse(fmt::format("{} is not a corner; write one like 7 or 7/2/3", in_quotes(word)));
    }
    const std::int64_t index = *number < 0 ? builder_.vertex_count() + *number : *number - 1;
    if (index < 0 || index > std::numeric_limits<std::uint32_t>::max()) {
      refuse(fmt::format("there is no vertex {}; they count from 1, or back from -1", *number));
    }
    return static_cast<std::uint32_t>(index);
  }

  void read_face(std::string_view words) {
    if (rest_.empty() && ends_mid_line_) require_whole_last_corner(words);
    std::uint32_t count = 0;
    for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
      if (++count >= 3) builder_.reserve_triangles(1);
      corners_.push_back(read_corner(word));
    }
    if (count < 3) {
      refuse(
          fmt::format("a face needs 3 corners, and this has {}; fix the line, or export the "
                      "file again",
                      count));
    }
    if (!surface_) surface_ = builder_.surface(names_);
    polygons_.push_back({line_, count, *surface_});
  }

  // OBJ has no end marker, but a last corner in a different form from the first shows that the file
  // is cut off.
  void require_whole_last_corner(std::string_view words) const {
    const auto form = [](std::string_view word) {
      return std::pair(std::ranges::count(word, '/'), word.ends_with('/'));
    };
    words = trimmed(words);
    const std::string_view last = words.substr(words.find_last_of(" \t") + 1);
    if (form(last) != form(take_word(words))) {
      refuse("the file is cut off in this face; copy or export it again");
    }
  }

  void add_polygons() {
    std::span<const std::uint32_t> waiting = corners_;
    for (const Polygon& polygon : polygons_) {
      line_ = polygon.line;
      const auto corners = waiting.first(polygon.corner_count);
      waiting = waiting.subspan(polygon.corner_count);
      if (const std::uint64_t last = std::ranges::max(corners); last >= builder_.vertex_count()) {
        refuse(fmt::format("there is no vertex {}, as the file has {}; export it again", last + 1,
                           builder_.vertex_count()));
      }
      if (!builder_.add_polygon(corners, polygon.surface)) {
        refuse(
            "this face's outline crosses itself, so its inside is unclear; untangle it, or "
            "export with faces triangulated");
      }
    }
  }

  std::string_view rest_;
  bool ends_mid_line_;
  MeshBuilder& builder_;
  DecimalReader decimals_;

  std::size_t lines_taken_ = 0;
  std::size_t line_ = 0;  // The line on which the current statement began.
  std::string joined_;

  Surface names_;
  bool in_named_object_ = false;
  std::optional<std::uint32_t> surface_;  // The surface for `names_`, once a face has used them.

  std::vector<Polygon> polygons_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace

void read_obj(std::string bytes, MeshBuilder& builder) {
  const std::string text = decode_text(std::move(bytes), builder.file());
  // Count the faces first, because the vertices before them would take more memory than the text
  // does.
  builder.check_triangles(count_of("\nf ", text));
  ObjReader(text, builder).read();
}

}  // namespace broadside
