#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "server/cli/output/charts.hpp"
#include "server/cli/output/svg.hpp"

namespace broadside {
namespace {

constexpr Svg::Point plot_size{400, 220};
constexpr Svg::Point panel_size{490, 310};
constexpr double plot_left = 70;
constexpr double legend_row_height = 20;

// These are Okabe and Ito's colors. With 7 colors and 5 dashes, the first 35 pens all differ.
Svg::Pen pen_of(std::size_t index) {
  constexpr auto colors = std::to_array<std::string_view>(
      {"#0072b2", "#d55e00", "#000000", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"});
  constexpr auto dashes =
      std::to_array<std::string_view>({"none", "8 4", "2 3", "8 3 2 3", "14 4"});
  return {colors.at(index % colors.size()), 2, dashes.at(index % dashes.size())};
}

struct Curve {
  std::string_view name;  // It is empty if the chart's legend names the curve.
  std::span<const RangeRow> rows;
  double RangeRow::*value;

  bool has_point(const RangeRow& row) const {
    return value != &RangeRow::deck_mm || !row.always_ricochets_off_deck();
  }
};

struct PlotPanel {
  std::string_view heading;
  std::vector<Curve> curves;
};

// From zero to a round number, in round steps.
struct Axis {
  explicit Axis(double most)
      : step(round_step(most / 8)), steps(std::max(1, static_cast<int>(std::ceil(most / step)))) {}

  double share(double value) const { return value / (step * steps); }

  double step;
  int steps;
};

void draw_grid(Svg& svg, Svg::Point corner, const Axis& across, const Axis& up) {
  constexpr Svg::Pen grid{"#dddddd"};
  const double bottom = corner.y + plot_size.y;
  for (int i = 0; i <= across.steps; ++i) {
    const double x = corner.x + plot_size.x * i / across.steps;
    svg.line({x, corner.y}, {x, bottom}, grid);
    svg.text({x, bottom + 16}, fmt::format("{:g}", i * across.step / 1000),
             {11, "middle", Svg::faint_ink});
  }
  for (int i = 0; i <= up.steps; ++i) {
    const double y = bottom - plot_size.y * i / up.steps;
    svg.line({corner.x, y}, {corner.x + plot_size.x, y}, grid);
    svg.text({corner.x - 6, y + 4}, fmt::format("{:g}", i * up.step), {11, "end", Svg::faint_ink});
  }
  svg.text({corner.x + plot_size.x / 2, bottom + 34}, "Range, km", {12, "middle", Svg::faint_ink});
}

void draw_key(Svg& svg, Svg::Point baseline, std::string_view name, std::size_t pen) {
  svg.line({baseline.x, baseline.y - 4}, {baseline.x + 28, baseline.y - 4}, pen_of(pen));
  svg.text({baseline.x + 32, baseline.y}, name, {});
}

void draw_panel(Svg& svg, Svg::Point corner, const PlotPanel& panel) {
  double farthest_m = 0;
  double most = 0;
  for (const Curve& curve : panel.curves) {
    for (const RangeRow& row : curve.rows) {
      farthest_m = std::max(farthest_m, row.range_m);
      if (curve.has_point(row)) most = std::max(most, row.*curve.value);
    }
  }
  const Axis across(farthest_m);
  const Axis up(most);
  svg.text({corner.x, corner.y - 12}, panel.heading, {.size = 13, .bold = true});
  draw_grid(svg, corner, across, up);

  for (std::size_t i = 0; i < panel.curves.size(); ++i) {
    const Curve& curve = panel.curves[i];
    if (!curve.name.empty()) {
      const double from_right = 80 * static_cast<double>(panel.curves.size() - i);
      draw_key(svg, {corner.x + plot_size.x - from_right, corner.y - 12}, curve.name, i);
    }
    std::vector<Svg::Point> points;
    for (const RangeRow& row : curve.rows) {
      if (!curve.has_point(row)) {
        if (!points.empty()) svg.line(points, pen_of(i));
        points.clear();
        continue;
      }
      points.push_back({corner.x + plot_size.x * across.share(row.range_m),
                        corner.y + plot_size.y * (1 - up.share(row.*curve.value))});
      svg.dot(points.back(), 2, pen_of(i).color);
    }
    svg.line(points, pen_of(i));
  }
}

std::vector<PlotPanel> panels_for_one(std::span<const RangeRow> rows) {
  return {{"Penetration, mm",
           {{"raw", rows, &RangeRow::raw_mm},
            {"belt", rows, &RangeRow::belt_mm},
            {"deck", rows, &RangeRow::deck_mm}}},
          {"Striking speed, m/s", {{"", rows, &RangeRow::speed_mps}}},
          {"Angle, degrees",
           {{"fall", rows, &RangeRow::fall_deg}, {"elevation", rows, &RangeRow::elevation_deg}}},
          {"Time of flight, s", {{"", rows, &RangeRow::time_s}}}};
}

std::vector<PlotPanel> panels_for_several(std::span<const RangeTable> tables) {
  const auto panel = [&](std::string_view heading, double RangeRow::*value) {
    PlotPanel filled{heading};
    for (const RangeTable& table : tables) filled.curves.push_back({"", table.rows, value});
    return filled;
  };
  return {panel("Belt penetration, mm", &RangeRow::belt_mm),
          panel("Deck penetration, mm", &RangeRow::deck_mm),
          panel("Raw penetration, mm", &RangeRow::raw_mm),
          panel("Striking speed, m/s", &RangeRow::speed_mps),
          panel("Angle of fall, degrees", &RangeRow::fall_deg),
          panel("Time of flight, s", &RangeRow::time_s)};
}

}  // namespace

std::string table_chart(std::string_view title, std::span<const std::string> notes,
                        std::vector<RangeTable> tables) {
  std::vector<std::string> legend;
  for (RangeTable& table : tables) {
    // Range falls again at high elevations, so the curves must follow the elevation.
    std::ranges::sort(table.rows, {}, &RangeRow::elevation_deg);
    if (tables.size() > 1) legend.push_back(table.shell);
  }
  const std::vector<PlotPanel> panels =
      legend.empty() ? panels_for_one(tables.front().rows) : panels_for_several(tables);

  constexpr double width = 2 * panel_size.x + 20;
  const double key_width = Svg::widest(legend, 12) + 48;
  const int keys_across = std::max(1, static_cast<int>((width - plot_left) / key_width));
  const double legend_top = Svg::heading_height(notes);
  const double top =
      legend_top + legend_row_height * std::ceil(static_cast<double>(legend.size()) / keys_across);
  Svg svg({width, top + panel_size.y * static_cast<double>(panels.size()) / 2}, title, notes);
  for (int i = 0; i < std::ssize(legend); ++i) {
    const auto [row, column] = std::div(i, keys_across);
    draw_key(svg, {plot_left + key_width * column, legend_top + 12 + legend_row_height * row},
             legend[i], i);
  }
  for (int i = 0; i < std::ssize(panels); ++i) {
    const auto [row, column] = std::div(i, 2);
    draw_panel(svg, {plot_left + panel_size.x * column, top + 38 + panel_size.y * row}, panels[i]);
  }
  return svg.document();
}

}  // namespace broadside
