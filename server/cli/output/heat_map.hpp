#pragma once

#include <vector>

#include "server/cli/output/svg.hpp"

namespace broadside {

// The layout of a grid of shaded numbers, with a heading above it and its color scale below.
struct HeatMap {
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  Svg::Point cell;

  // The room for the map and all its labels.
  Svg::Point outer_size() const;

  // Values are by row, and NaN leaves a cell gray. With `errors` they are changes: they get signs,
  // and only those of more than twice their error get a color.
  void draw(Svg& svg, Svg::Point outer_corner, std::string_view heading,
            std::span<const double> values, std::span<const double> errors = {}) const;

  void outline(Svg& svg, Svg::Point outer_corner, std::size_t row, std::size_t column,
               const Svg::Pen& pen) const;
};

}  // namespace broadside
