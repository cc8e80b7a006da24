#include "server/cli/output/compare_table.hpp"

#include <functional>

#include <fmt/core.h>

#include "server/cli/output/output.hpp"

namespace broadside {
namespace {

struct Figure {
  std::string name;
  std::function<Estimate(const Figures&)> of;
  double scale = 1;  // For the aligned table, which has shares in percent.

  int decimals() const { return scale == 1 ? 0 : 1; }
};

Figure share_of_hits(std::size_t outcome, std::string_view suffix) {
  return {fmt::format("{}{}", shot_outcome_names.at(outcome), suffix),
          [outcome](const Figures& figures) { return figures.of_hits.at(outcome); }, 100};
}

std::vector<Figure> all_figures() {
  std::vector<Figure> figures{{"hit", &Figures::hit}};
  for (std::size_t i = 0; i < shot_outcome_names.size(); ++i) {
    figures.push_back({std::string(shot_outcome_names.at(i)),
                       [i](const Figures& all) { return all.of_shots.at(i); }});
  }
  for (std::size_t i = 0; i < hit_outcomes; ++i) figures.push_back(share_of_hits(i, "_of_hits"));
  figures.insert(figures.end(), {{"mean_damage", &Figures::mean_damage},
                                 {"fires_per_minute", &Figures::fires_per_minute},
                                 {"fire_damage_per_minute", &Figures::fire_damage_per_minute},
                                 {"damage_per_minute", &Figures::damage_per_minute}});
  return figures;
}

// Only the first `outcomes` outcomes get a share of the hits.
std::vector<Figure> main_figures(std::size_t outcomes) {
  std::vector<Figure> figures{{"hit", &Figures::hit, 100}};
  for (std::size_t i = 0; i < outcomes; ++i) figures.push_back(share_of_hits(i, ""));
  figures.insert(figures.end(), {{"fire/min", &Figures::fire_damage_per_minute},
                                 {"damage/min", &Figures::damage_per_minute}});
  return figures;
}

Cell change_cell(const Figure& figure, const Figures& change) {
  const auto [value, error] = figure.of(change);
  if (std::isnan(value)) return value;
  if (value == 0 && error == 0) return std::string("0");
  return fmt::format("{0:+.{2}f} ± {1:.{2}f}", figure.scale * value, figure.scale * error,
                     figure.decimals());
}

}  // namespace

CompareTable::CompareTable(std::span<const std::string> shells, std::span<const Guns> guns,
                           std::span<const std::string> ships,
                           std::span<const Comparison> results) {
  const std::size_t per_pair = results.size() / (shells.size() * ships.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::size_t shell = i / per_pair / ships.size();
    rows_.push_back({shells[shell], guns[shell], ships[i / per_pair % ships.size()], results[i]});
  }
}

std::vector<Column> CompareTable::keys() const {
  return {column_of("shell", 0, rows_, [](const Row& row) { return row.shell; }),
          column_of("ship", 0, rows_, [](const Row& row) { return row.ship; }),
          column_of("range_m", 0, rows_, [](const Row& row) { return row.result.range_m; }),
          column_of("angle_deg", 1, rows_, [](const Row& row) { return row.result.angle_deg; })};
}

std::vector<Column> CompareTable::records() const {
  std::vector<Column> columns = keys();
  const auto add = [&](std::string name, const auto& cell_of) {
    columns.push_back(column_of(std::move(name), 0, rows_, cell_of));
  };
  add("battery", [](const Row& row) { return row.guns.source; });
  add("guns", [](const Row& row) { return row.guns.count; });
  add("reload_s", [](const Row& row) { return row.guns.reload_s; });
  add("in_range", [](const Row& row) { return row.result.in_range; });
  const std::vector<Figure> figures = all_figures();
  for (const Figure& figure : figures) {
    add(figure.name, [&](const Row& row) { return figure.of(row.result.figures).value; });
  }
  add("damage_per_minute_error",
      [](const Row& row) { return row.result.figures.damage_per_minute.error; });
  if (!rows_.front().result.change) return columns;
  for (const Figure& figure : figures) {
    add(figure.name + "_change",
        [&](const Row& row) { return figure.of(*row.result.change).value; });
    add(figure.name + "_change_error",
        [&](const Row& row) { return figure.of(*row.result.change).error; });
  }
  return columns;
}

void CompareTable::print_summary() const {
  std::vector<Column> columns = keys();
  for (const Figure& figure : main_figures(hit_outcomes)) {
    columns.push_back(column_of(figure.name, figure.decimals(), rows_, [&](const Row& row) {
      return figure.scale * figure.of(row.result.figures).value;
    }));
  }
  columns.push_back(column_of("error", 0, rows_, [](const Row& row) {
    return row.result.figures.damage_per_minute.error;
  }));
  print_line(
      "\nHits are in % of the shots, and outcomes in % of the hits. Damage includes that of fire. "
      "A dash is out of range.");
  print_table(columns, TableFormat::aligned);
  if (!rows_.front().result.change) return;

  columns = keys();
  for (const Figure& figure : main_figures(2)) {
    columns.push_back(column_of(figure.name, 0, rows_, [&](const Row& row) {
      return change_cell(figure, *row.result.change);
    }));
  }
  print_line("\nThe change that --set makes, with its standard error");
  print_table(columns, TableFormat::aligned);
}

}  // namespace broadside
