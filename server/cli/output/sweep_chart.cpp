#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "server/cli/output/charts.hpp"
#include "server/cli/output/svg.hpp"

namespace broadside {
namespace {

constexpr Svg::Point map_size{266, 264};
constexpr Svg::Point heat_map_size{336, 372};
constexpr int panels_across = 4;
constexpr double note_height = 18;

// The room that a number needs.
constexpr Svg::Point label_size{34, 13};

// The scale is one hue that darkens steadily, so it works without color vision and in grayscale.
std::string shade(double share) {
  constexpr auto stops = std::to_array<Vec3>({{247, 251, 255}, {107, 174, 214}, {8, 48, 107}});
  const Vec3 color =
      share < 0.5 ? mix(stops[0], stops[1], 2 * share) : mix(stops[1], stops[2], 2 * share - 1);
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(color.x), std::lround(color.y),
                     std::lround(color.z));
}

// Ranges run down and angles across, as in the table.
class HeatMap {
 public:
  HeatMap(Svg& svg, Svg::Point corner, const SweepPlan& plan)
      : svg_(svg),
        corner_(corner),
        plan_(plan),
        cell_{map_size.x / static_cast<double>(plan.angles_deg.size()),
              map_size.y / static_cast<double>(plan.ranges_m.size())} {}

  void draw(std::string_view heading, std::span<const double> values) {
    const double most = *std::ranges::max_element(values);
    svg_.text({corner_.x, corner_.y - 10}, heading, {.size = 13, .bold = true});
    for (std::size_t i = 0; i < values.size(); ++i) draw_cell(i, values[i], most);
    draw_axes();
    draw_scale(most);
  }

 private:
  Svg::Point middle_of(std::size_t row, std::size_t column) const {
    return {corner_.x + cell_.x * (static_cast<double>(column) + 0.5),
            corner_.y + cell_.y * (static_cast<double>(row) + 0.5)};
  }

  static std::string label(double value) {
    if (value >= 99'999.5) return fmt::format("{:.0e}", value);
    return fmt::format("{:.{}f}", value, value > 0 && value < 9.95 ? 1 : 0);
  }

  void draw_cell(std::size_t index, double value, double most) {
    const std::size_t columns = plan_.angles_deg.size();
    const Svg::Point middle = middle_of(index / columns, index % columns);
    const double share = most > 0 ? value / most : 0;
    svg_.box({middle.x - cell_.x / 2, middle.y - cell_.y / 2}, cell_, shade(share));
    if (cell_.x < label_size.x || cell_.y < label_size.y) return;
    svg_.text({middle.x, middle.y + 3.5}, label(value),
              {10, "middle", share > 0.68 ? "#ffffff" : "#000000"});
  }

  void draw_axes() {
    const auto row_step = static_cast<std::size_t>(std::ceil(label_size.y / cell_.y));
    for (std::size_t row = 0; row < plan_.ranges_m.size(); row += row_step) {
      svg_.text({corner_.x - 5, middle_of(row, 0).y + 3.5},
                fmt::format("{:.4g} km", plan_.ranges_m[row] / 1000), {10, "end", Svg::faint_ink});
    }
    const auto column_step = static_cast<std::size_t>(std::ceil(label_size.x / cell_.x));
    for (std::size_t column = 0; column < plan_.angles_deg.size(); column += column_step) {
      svg_.text({middle_of(0, column).x, corner_.y + map_size.y + 14},
                fmt::format("{:.4g}°", plan_.angles_deg[column]), {10, "middle", Svg::faint_ink});
    }
  }

  void draw_scale(double most) {
    constexpr int swatches = 20;
    constexpr Svg::Point swatch{7, 8};
    const double left = corner_.x + (map_size.x - swatches * swatch.x) / 2;
    const double top = corner_.y + map_size.y + 28;
    for (int i = 0; i < swatches; ++i) {
      svg_.box({left + i * swatch.x, top}, swatch, shade(most > 0 ? i / (swatches - 1.0) : 0));
    }
    svg_.text({left - 5, top + swatch.y}, "0", {10, "end", Svg::faint_ink});
    svg_.text({left + swatches * swatch.x + 5, top + swatch.y}, label(most),
              {10, "start", Svg::faint_ink});
  }

  Svg& svg_;
  Svg::Point corner_;
  const SweepPlan& plan_;
  Svg::Point cell_;
};

}  // namespace

std::string sweep_chart(std::string_view title, std::span<const std::string> notes,
                        const SweepPlan& plan, std::span<const SweepCell> cells) {
  const double top = 96 + note_height * static_cast<double>(notes.size() + 1);
  Svg svg({panels_across * heat_map_size.x + 24, top + 2 * heat_map_size.y - 44}, title);
  double baseline = 58;
  for (const std::string& note : notes) {
    svg.text({24, baseline}, note, {});
    baseline += note_height;
  }
  svg.text({24, baseline},
           "Range runs down, and the ship's angle across: 0° is broadside on, 90° bow on. Each map "
           "has its own scale.",
           {.color = Svg::faint_ink});

  const auto draw = [&](int panel, std::string_view heading, const auto& value_of) {
    std::vector<double> values;
    for (const SweepCell& cell : cells) values.push_back(value_of(cell.counts));
    const auto [row, column] = std::div(panel, panels_across);
    HeatMap(svg, {70 + heat_map_size.x * column, top + heat_map_size.y * row}, plan)
        .draw(heading, values);
  };
  draw(0, "mean damage of a shot",
       [](const OutcomeCounts& counts) { return counts.mean_damage(); });
  for (int outcome = 0; outcome < std::ssize(shot_outcome_names); ++outcome) {
    draw(outcome + 1, fmt::format("{}, % of shots", shot_outcome_names.at(outcome)),
         [outcome](const OutcomeCounts& counts) { return 100 * counts.share(outcome); });
  }
  return svg.document();
}

}  // namespace broadside
