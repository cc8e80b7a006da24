#include "server/cli/output/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "broadside/geometry.hpp"

namespace broadside {
namespace {

constexpr Svg::Point label_size{34, 13};  // The room that a number needs.
constexpr double font_size = 10;

// Each hue darkens steadily, so it works without color vision and in grayscale.
std::string shade(double share) {
  constexpr auto blues = std::to_array<Vec3>({{247, 251, 255}, {107, 174, 214}, {8, 48, 107}});
  constexpr auto oranges = std::to_array<Vec3>({{247, 251, 255}, {253, 141, 60}, {127, 39, 4}});
  const auto& stops = share < 0 ? oranges : blues;
  const double depth = 2 * std::min(std::abs(share), 1.0);
  const Vec3 color =
      depth < 1 ? mix(stops[0], stops[1], depth) : mix(stops[1], stops[2], depth - 1);
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(color.x), std::lround(color.y),
                     std::lround(color.z));
}

std::string label(double value) {
  const double size = std::abs(value);
  if (size >= 999'999.5) return fmt::format("{:.0e}", value);
  if (size >= 99'999.5) return fmt::format("{:.0f}k", value / 1000);
  return fmt::format("{:.{}f}", value, size > 0 && size < 9.95 ? 1 : 0);
}

struct Scale {
  double top = 0;
  bool is_cut = false;
};

// A few values far above the rest, as at the shortest range, would leave all the others pale.
Scale scale_of(std::span<const double> values) {
  std::vector<double> sizes;
  for (const double value : values) {
    if (std::abs(value) > 0) sizes.push_back(std::abs(value));
  }
  if (sizes.empty()) return {};
  std::ranges::sort(sizes);
  const double usual = sizes[sizes.size() * 85 / 100];
  return sizes.back() > 1.25 * usual ? Scale{usual, true} : Scale{sizes.back()};
}

void draw_scale(Svg& svg, Svg::Point corner, const Scale& scale, bool is_signed) {
  constexpr int swatches = 21;
  constexpr Svg::Point swatch{6, 8};
  for (int i = 0; i < swatches; ++i) {
    const double along = i / (swatches - 1.0);
    const double share = is_signed ? 2 * along - 1 : along;
    svg.box({corner.x + i * swatch.x, corner.y}, swatch, shade(scale.top > 0 ? share : 0));
  }
  svg.text({corner.x - 5, corner.y + swatch.y}, label(is_signed ? 0 - scale.top : 0),
           {font_size, "end", Svg::faint_ink});
  svg.text({corner.x + swatches * swatch.x + 5, corner.y + swatch.y},
           label(scale.top) + (scale.is_cut ? " or more" : ""),
           {font_size, "start", Svg::faint_ink});
}

// Returns the corner of a cell, or of the space beyond the last.
Svg::Point corner_of(const HeatMap& map, Svg::Point outer_corner, std::size_t row,
                     std::size_t column) {
  const double labels_width = std::max(label_size.x, Svg::widest(map.rows, font_size)) + 8;
  return {outer_corner.x + labels_width + map.cell.x * static_cast<double>(column),
          outer_corner.y + 28 + map.cell.y * static_cast<double>(row)};
}

void draw_axes(const HeatMap& map, Svg& svg, Svg::Point outer_corner) {
  const auto row_step = static_cast<std::size_t>(std::ceil(label_size.y / map.cell.y));
  for (std::size_t row = 0; row < map.rows.size(); row += row_step) {
    const Svg::Point at = corner_of(map, outer_corner, row, 0);
    svg.text({at.x - 5, at.y + map.cell.y / 2 + 3.5}, map.rows[row],
             {font_size, "end", Svg::faint_ink});
  }
  const auto column_step = static_cast<std::size_t>(std::ceil(label_size.x / map.cell.x));
  for (std::size_t column = 0; column < map.columns.size(); column += column_step) {
    const Svg::Point at = corner_of(map, outer_corner, map.rows.size(), column);
    svg.text({at.x + map.cell.x / 2, at.y + 14}, map.columns[column],
             {font_size, "middle", Svg::faint_ink});
  }
}

}  // namespace

Svg::Point HeatMap::outer_size() const {
  constexpr double heading_width = 250;
  const Svg::Point end = corner_of(*this, {}, rows.size(), columns.size());
  return {std::max(end.x, corner_of(*this, {}, 0, 0).x + heading_width) + 24, end.y + 56};
}

void HeatMap::draw(Svg& svg, Svg::Point outer_corner, std::string_view heading,
                   std::span<const double> values, std::span<const double> errors) const {
  const Svg::Point first = corner_of(*this, outer_corner, 0, 0);
  svg.text({first.x, first.y - 10}, heading, {.size = 13, .bold = true});
  std::vector<double> shaded(values.begin(), values.end());
  for (std::size_t i = 0; i < errors.size(); ++i) {
    if (std::abs(values[i]) <= 2 * errors[i]) shaded[i] = 0;
  }
  const Scale scale = scale_of(shaded);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Svg::Point at = corner_of(*this, outer_corner, i / columns.size(), i % columns.size());
    if (std::isnan(values[i])) {
      svg.box(at, cell, "#dddddd");
      continue;
    }
    const double share = scale.top > 0 ? shaded[i] / scale.top : 0;
    svg.box(at, cell, shade(share));
    if (cell.x < label_size.x || cell.y < label_size.y) continue;
    std::string words = label(values[i]);
    if (!errors.empty() && (values[i] != 0 || errors[i] != 0)) {
      words = fmt::format("{}{} ± {}", values[i] > 0 ? "+" : "", words, label(errors[i]));
    }
    svg.text({at.x + cell.x / 2, at.y + cell.y / 2 + 3.5}, words,
             {font_size, "middle", std::abs(share) > 0.68 ? "#ffffff" : "#000000"});
  }
  draw_axes(*this, svg, outer_corner);
  draw_scale(svg, {first.x + 40, corner_of(*this, outer_corner, rows.size(), 0).y + 26}, scale,
             !errors.empty());
}

void HeatMap::outline(Svg& svg, Svg::Point outer_corner, std::size_t row, std::size_t column,
                      const Svg::Pen& pen) const {
  const Svg::Point from = corner_of(*this, outer_corner, row, column);
  const Svg::Point to = corner_of(*this, outer_corner, row + 1, column + 1);
  svg.line(std::array<Svg::Point, 5>{{from, {to.x, from.y}, to, {from.x, to.y}, from}}, pen);
}

}  // namespace broadside
