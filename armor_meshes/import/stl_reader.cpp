#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include <fmt/core.h>

#include "armor_meshes/import/readers.hpp"
#include "armor_meshes/import/text_numbers.hpp"
#include "common/read_file.hpp"
#include "common/text.hpp"

namespace broadside {
namespace {

static_assert(std::endian::native == std::endian::little, "STL's numbers are read in place");

// A binary file is a title, a count, and for each triangle a normal, three corners and a color.
constexpr std::size_t title_bytes = 80;
constexpr std::size_t header_bytes = title_bytes + 4;
constexpr std::size_t point_bytes = 12;
constexpr std::size_t triangle_bytes = 4 * point_bytes + 2;

std::uint64_t declared_triangles(std::string_view bytes) {
  std::uint32_t count = 0;
  std::memcpy(&count, &bytes[title_bytes], sizeof count);
  return count;
}

bool is_whole_binary(std::string_view bytes) {
  return bytes.size() >= header_bytes &&
         bytes.size() == header_bytes + triangle_bytes * declared_triangles(bytes);
}

// Many tools begin a binary file's title with "solid" too, so this looks for zero bytes. Text has
// none, unless it is UTF-16.
bool is_text(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return true;
  return bytes.substr(0, 1024).find('\0') == bytes.npos;
}

[[noreturn]] void refuse_binary_size(std::string_view bytes, const std::filesystem::path& file) {
  if (bytes.size() < header_bytes) refuse_file(file, "is cut off or not STL; export it again");
  const std::uint64_t count = declared_triangles(bytes);
  refuse_file(file, fmt::format("its header counts {} triangles, which take {} bytes, and it has "
                                "{}, so it is cut off, damaged or not STL; copy or export it again",
                                count, header_bytes + triangle_bytes * count, bytes.size()));
}

void read_binary(std::string_view bytes, MeshBuilder& builder) {
  const std::uint64_t count = declared_triangles(bytes);
  builder.reserve_triangles(count);
  const std::uint32_t surface = builder.surface({});
  for (std::size_t triangle = 0; triangle < count; ++triangle) {
    std::array<std::array<float, 3>, 3> corners{};
    std::memcpy(&corners, &bytes[header_bytes + triangle * triangle_bytes + point_bytes],
                sizeof corners);
    const std::uint32_t first = builder.vertex_count();
    for (const auto& [x, y, z] : corners) {
      if (builder.add_vertex({x, y, z})) continue;
      refuse_file(builder.file(),
                  fmt::format("triangle {} has a coordinate that is infinite, far too large or not "
                              "a number; fix or delete it",
                              triangle + 1));
    }
    builder.add_face({{first, first + 1, first + 2}, surface});
  }
}

class TextReader {
 public:
  TextReader(std::string_view text, MeshBuilder& builder)
      : rest_(text), builder_(builder), decimals_(builder.file()) {}

  void read() {
    for (advance(); !word_.empty();) read_solid();
    decimals_.finish();
  }

 private:
  [[noreturn]] void refuse(std::string_view problem) const {
    refuse_line(builder_.file(), line_number_, problem);
  }

  void advance() {
    for (word_ = take_word(line_); word_.empty() && !rest_.empty(); word_ = take_word(line_)) {
      line_ = take_line(rest_);
      ++line_number_;
    }
  }

  bool is_at(std::string_view keyword) const {
    return std::ranges::equal(word_, keyword, {}, to_lower);
  }

  // A solid's last word is endsolid, so a file that ends on any other was cut.
  void require_more() const {
    if (rest_.empty() && trimmed(line_).empty()) {
      refuse("the file is cut off before \"endsolid\"; copy or export it again");
    }
  }

  void require(std::string_view keyword) const {
    if (is_at(keyword)) return;
    if (keyword != "solid") require_more();
    refuse(fmt::format(R"(STL has "{}" here, not {}; fix the line, or export the file again)",
                       keyword, in_quotes(word_)));
  }

  void pass(std::string_view keyword) {
    require(keyword);
    advance();
  }

  std::string_view pass_with_name(std::string_view keyword) {
    require(keyword);
    const std::string_view name = trimmed(std::exchange(line_, {}));
    if (name.find("endfacet") != name.npos) {
      refuse("a solid's name must end its line, and faces follow this one; start a new line");
    }
    advance();
    return name;
  }

  void read_solid() {
    const Surface names{std::string(pass_with_name("solid"))};
    if (is_at("facet")) {
      const std::uint32_t surface = builder_.surface(names);
      while (is_at("facet")) read_facet(surface);
    }
    pass_with_name("endsolid");
  }

  void read_facet(std::uint32_t surface) {
    builder_.reserve_triangles(1);
    pass("facet");
    // Plates have two sides, so the normal is not needed. Tools write anything there, even 1.#IND.
    if (is_at("normal")) {
      for (int words = 0; words < 4 && !is_at("outer"); ++words) advance();
    }
    pass("outer");
    pass("loop");
    const std::uint32_t first = builder_.vertex_count();
    for (int corner = 0; corner < 3; ++corner) read_vertex();
    if (is_at("vertex")) refuse("a facet has 3 corners in STL; export with faces triangulated");
    pass("endloop");
    pass("endfacet");
    builder_.add_face({{first, first + 1, first + 2}, surface});
  }

  void read_vertex() {
    require("vertex");
    Vec3 point;
    for (double* coordinate : {&point.x, &point.y, &point.z}) {
      advance();
      require_more();
      *coordinate = decimals_.read(word_, line_number_);
    }
    if (!builder_.add_vertex(point)) {
      refuse("a coordinate is infinite, far too large or not a number; fix or delete the facet");
    }
    advance();
  }

  std::string_view word_;  // Empty at the end of the file.
  std::string_view line_;  // What follows the word on its line.
  std::string_view rest_;
  std::size_t line_number_ = 0;
  MeshBuilder& builder_;
  DecimalReader decimals_;
};

}  // namespace

void read_stl(std::string bytes, MeshBuilder& builder) {
  if (is_whole_binary(bytes)) return read_binary(bytes, builder);
  if (!is_text(bytes)) refuse_binary_size(bytes, builder.file());
  const std::string text = decode_text(std::move(bytes), builder.file());
  // Count the facets first, so that a file over the limit costs no memory.
  builder.check_triangles(count_of("endfacet", text));
  TextReader(text, builder).read();
}

}  // namespace broadside
