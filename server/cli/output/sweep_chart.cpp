#include <fmt/core.h>

#include "server/cli/output/charts.hpp"
#include "server/cli/output/heat_map.hpp"

namespace broadside {
namespace {

constexpr Svg::Point map_size{266, 264};
constexpr int panels_across = 4;
constexpr int panels_down = 4;
constexpr double zone_height = 112;
constexpr Svg::Pen immune_pen{"#d55e00", 2};

// Draws each band as a bar on an axis of all the ranges that were tried.
void draw_zone(Svg& svg, Svg::Point corner, double width, const ImmunityZone& zone) {
  constexpr double labels_width = 170;
  const auto x_of = [&](double range_m) {
    return corner.x + labels_width + (width - labels_width) * range_m / zone.farthest_m;
  };
  svg.text({corner.x, corner.y + 18}, fmt::format("Immunity zone at {:g}°", zone.angle_deg),
           {.size = 13, .bold = true});
  double y = corner.y + 28;
  for (const auto& [name, band] :
       {std::pair{"direct hits", zone.direct}, {"counting shells that dive", zone.total}}) {
    svg.text({x_of(0) - 8, y + 13}, name, {.anchor = "end"});
    svg.box({x_of(0), y}, {width - labels_width, 18}, "#eeeeee");
    if (band) {
      svg.box({x_of(band->from_m) - 1, y}, {x_of(band->to_m) - x_of(band->from_m) + 2, 18},
              immune_pen.color);
    } else {
      svg.text({x_of(0) + 8, y + 13}, "none", {.color = Svg::faint_ink});
    }
    y += 22;
  }
  const double step_m = round_step(zone.farthest_m / 20);
  for (int i = 0; i * step_m <= zone.farthest_m; ++i) {
    const double x = x_of(i * step_m);
    svg.line({x, y - 4}, {x, y + 2}, {Svg::faint_ink});
    svg.text({x, y + 14}, fmt::format("{:g} km", i * step_m / 1000),
             {10, "middle", Svg::faint_ink});
  }
}

HeatMap layout_of(const SweepPlan& plan) {
  HeatMap map{.cell = {map_size.x / static_cast<double>(plan.angles_deg.size()),
                       map_size.y / static_cast<double>(plan.ranges_m.size())}};
  for (const double range_m : plan.ranges_m) {
    map.rows.push_back(fmt::format("{:.4g} km", range_m / 1000));
  }
  for (const double angle_deg : plan.angles_deg) {
    map.columns.push_back(fmt::format("{:.4g}°", angle_deg));
  }
  return map;
}

}  // namespace

std::string sweep_chart(std::string_view title, std::vector<std::string> notes,
                        const SweepPlan& plan, std::span<const SweepCell> cells,
                        const std::optional<ImmunityZone>& zone) {
  notes.emplace_back(
      "Range runs down, and the ship's angle across: 0° is broadside on, 90° bow on. Each map has "
      "its own scale. Outlined cells are in the immunity zone for direct hits.");
  const HeatMap map = layout_of(plan);
  const Svg::Point panel_size = map.outer_size();
  const double zone_top = Svg::heading_height(notes);
  const double top = zone_top + (zone ? zone_height : 0);
  Svg svg({panels_across * panel_size.x + 24, top + panels_down * panel_size.y}, title, notes);
  if (zone) draw_zone(svg, {24, zone_top}, panels_across * panel_size.x - 24, *zone);

  int panel = 0;
  const auto draw = [&](std::string_view heading, const auto& value_of) {
    std::vector<double> values;
    for (const SweepCell& cell : cells) values.push_back(value_of(cell.counts));
    const auto [row, column] = std::div(panel++, panels_across);
    const Svg::Point corner{24 + panel_size.x * column, top + panel_size.y * row};
    map.draw(svg, corner, heading, values);
    if (!zone || !zone->direct) return;
    for (std::size_t i = 0; i < plan.ranges_m.size(); ++i) {
      if (plan.ranges_m[i] >= zone->direct->from_m && plan.ranges_m[i] <= zone->direct->to_m) {
        map.outline(svg, corner, i, 0, immune_pen);
      }
    }
  };
  draw("mean damage of a shot", [](const OutcomeCounts& counts) { return counts.mean_damage(); });
  for (std::size_t i = 0; i < shot_outcome_names.size(); ++i) {
    draw(fmt::format("{}, % of shots", shot_outcome_names.at(i)),
         [i](const OutcomeCounts& counts) { return 100 * counts.share(i); });
  }
  draw("hit, % of shots", [](const OutcomeCounts& counts) { return 100 * counts.hit_share(); });
  for (std::size_t i = 0; i < hit_outcomes; ++i) {
    draw(fmt::format("{}, % of hits", shot_outcome_names.at(i)), [i](const OutcomeCounts& counts) {
      return counts.hits() > 0 ? 100 * counts.share_of_hits(i) : NAN;
    });
  }
  return svg.document();
}

}  // namespace broadside
