#include <functional>

#include <fmt/core.h>

#include "server/cli/output/charts.hpp"
#include "server/cli/output/heat_map.hpp"

namespace broadside {
namespace {

constexpr int block_columns = 3;
constexpr double block_heading_height = 26;

struct Panel {
  std::string heading;
  std::function<Estimate(const Figures&)> figure;
  double scale = 1;
  bool is_change = false;
};

std::vector<Panel> panels_of(bool has_changes) {
  std::vector<Panel> panels{{"damage a minute", &Figures::damage_per_minute},
                            {"damage a minute by fire", &Figures::fire_damage_per_minute},
                            {"hit, % of shots", &Figures::hit, 100}};
  for (std::size_t i = 0; i < hit_outcomes; ++i) {
    panels.push_back({fmt::format("{}, % of hits", shot_outcome_names.at(i)),
                      [i](const Figures& figures) { return figures.of_hits.at(i); }, 100});
  }
  if (has_changes) {
    panels.insert(panels.begin(),
                  {{"change in damage a minute", &Figures::damage_per_minute, 1, true},
                   {"change in citadel, % of hits", panels[3].figure, 100, true},
                   {"change in hit, % of shots", &Figures::hit, 100, true}});
  }
  return panels;
}

}  // namespace

std::string compare_chart(std::string_view title, std::span<const std::string> notes,
                          const std::vector<std::string>& shells,
                          const std::vector<std::string>& ships,
                          std::span<const Comparison> results) {
  const bool has_changes = results.front().change.has_value();
  const std::vector<Panel> panels = panels_of(has_changes);
  const double cell_width = std::max(has_changes ? 88.0 : 60.0, Svg::widest(ships, 10) + 6);
  const HeatMap map{shells, ships, {cell_width, 22}};
  const Svg::Point panel_size = map.outer_size();

  // Each range and angle has a block of panels.
  const std::size_t blocks = results.size() / (shells.size() * ships.size());
  const double block_height =
      block_heading_height +
      panel_size.y * std::ceil(static_cast<double>(panels.size()) / block_columns);
  double top = Svg::heading_height(notes);
  Svg svg({24 + block_columns * panel_size.x, top + block_height * static_cast<double>(blocks)},
          title, notes);
  for (std::size_t block = 0; block < blocks; ++block, top += block_height) {
    svg.text({24, top + 18},
             fmt::format("At {:g} m and {:g}°", results[block].range_m, results[block].angle_deg),
             {.size = 15, .bold = true});
    for (int index = 0; const Panel& panel : panels) {
      std::vector<double> values;
      std::vector<double> errors;
      for (std::size_t i = block; i < results.size(); i += blocks) {
        const Estimate estimate =
            panel.figure(panel.is_change ? *results[i].change : results[i].figures);
        values.push_back(panel.scale * estimate.value);
        if (panel.is_change) errors.push_back(panel.scale * estimate.error);
      }
      const auto [row, column] = std::div(index++, block_columns);
      map.draw(svg, {24 + panel_size.x * column, top + block_heading_height + panel_size.y * row},
               panel.heading, values, errors);
    }
  }
  return svg.document();
}

}  // namespace broadside
