#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "server/cli/output/charts.hpp"
#include "server/cli/output/svg.hpp"

namespace broadside {
namespace {

constexpr Svg::Point plot_size{400, 220};
constexpr Svg::Point panel_size{490, 310};
constexpr Svg::Point first_plot{70, 90};

// Okabe and Ito's colors, each with dashes of its own.
constexpr auto pens =
    std::to_array<Svg::Pen>({{"#0072b2", 2}, {"#d55e00", 2, "8 4"}, {"#000000", 2, "2 3"}});

struct Curve {
  std::string_view name;
  double RangeRow::*value;
};

struct Panel {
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

double most_of(std::span<const RangeRow> rows, double RangeRow::*value) {
  double most = 0;
  for (const RangeRow& row : rows) most = std::max(most, row.*value);
  return most;
}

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

void draw_legend(Svg& svg, Svg::Point corner, std::span<const Curve> curves) {
  constexpr double entry_width = 80;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const double x = corner.x + plot_size.x - entry_width * static_cast<double>(curves.size() - i);
    svg.line({x + 10, corner.y - 16}, {x + 34, corner.y - 16}, pens.at(i));
    svg.text({x + 38, corner.y - 12}, curves[i].name, {});
  }
}

void draw_panel(Svg& svg, Svg::Point corner, const Panel& panel, std::span<const RangeRow> rows) {
  double most = 0;
  for (const Curve& curve : panel.curves) most = std::max(most, most_of(rows, curve.value));
  const Axis across(most_of(rows, &RangeRow::range_m));
  const Axis up(most);
  svg.text({corner.x, corner.y - 12}, panel.heading, {.size = 13, .bold = true});
  draw_grid(svg, corner, across, up);
  if (panel.curves.size() > 1) draw_legend(svg, corner, panel.curves);

  for (std::size_t i = 0; i < panel.curves.size(); ++i) {
    std::vector<Svg::Point> points;
    for (const RangeRow& row : rows) {
      points.push_back({corner.x + plot_size.x * across.share(row.range_m),
                        corner.y + plot_size.y * (1 - up.share(row.*panel.curves[i].value))});
      svg.dot(points.back(), 2, pens.at(i).color);
    }
    svg.line(points, pens.at(i));
  }
}

}  // namespace

std::string table_chart(std::string_view title, std::vector<RangeRow> rows) {
  const std::array<Panel, 4> panels{{
      {"Penetration, mm",
       {{"raw", &RangeRow::raw_mm}, {"belt", &RangeRow::belt_mm}, {"deck", &RangeRow::deck_mm}}},
      {"Striking speed, m/s", {{"speed", &RangeRow::speed_mps}}},
      {"Angle, degrees", {{"fall", &RangeRow::fall_deg}, {"elevation", &RangeRow::elevation_deg}}},
      {"Time of flight, s", {{"time", &RangeRow::time_s}}},
  }};
  // Past the farthest range, the curves then turn back as the shell does.
  std::ranges::sort(rows, {}, &RangeRow::elevation_deg);

  Svg svg({2 * panel_size.x + 20, 2 * panel_size.y + 60}, title);
  for (int i = 0; i < std::ssize(panels); ++i) {
    const auto [row, column] = std::div(i, 2);
    draw_panel(svg, {first_plot.x + panel_size.x * column, first_plot.y + panel_size.y * row},
               panels.at(i), rows);
  }
  return svg.document();
}

}  // namespace broadside
