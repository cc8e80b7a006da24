#pragma once

#include <span>
#include <string>

#include "server/analysis/shot/range_table.hpp"
#include "server/analysis/sweep/comparison.hpp"
#include "server/analysis/sweep/immunity_zone.hpp"

// Draws results as SVG documents, under a title and lines of notes. They can be read without color
// vision.
namespace broadside {

struct RangeTable {
  std::string shell;
  std::vector<RangeRow> rows;
};

// Penetration, speed, angles and time against range, for one shell or for several.
std::string table_chart(std::string_view title, std::span<const std::string> notes,
                        std::vector<RangeTable> tables);

// The immunity zone, and heat maps of damage and of each outcome's share of shots and of hits.
std::string sweep_chart(std::string_view title, std::vector<std::string> notes,
                        const SweepPlan& plan, std::span<const SweepCell> cells,
                        const std::optional<ImmunityZone>& zone);

// Heat maps of shells against ships. The results are by shell, ship, range and then angle.
std::string compare_chart(std::string_view title, std::span<const std::string> notes,
                          const std::vector<std::string>& shells,
                          const std::vector<std::string>& ships,
                          std::span<const Comparison> results);

}  // namespace broadside
