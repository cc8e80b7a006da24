#pragma once

#include <span>
#include <string>

#include "server/analysis/shot/range_table.hpp"
#include "server/analysis/sweep/sweep.hpp"

// Draws results as SVG documents. They can be read without color vision.
namespace broadside {

// Penetration, speed, angles and time against range.
std::string table_chart(std::string_view title, std::vector<RangeRow> rows);

// A heat map of mean damage and one of each outcome's share, under a title and lines of notes.
std::string sweep_chart(std::string_view title, std::span<const std::string> notes,
                        const SweepPlan& plan, std::span<const SweepCell> cells);

}  // namespace broadside
