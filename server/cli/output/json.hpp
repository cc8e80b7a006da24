#pragma once

#include <span>

#include <nlohmann/json.hpp>

#include "broadside/geometry.hpp"
#include "server/cli/output/output.hpp"
#include "server/cli/output/text_table.hpp"

namespace broadside {

using Json = nlohmann::ordered_json;

inline void print_json(const Json& json) {
  print_line(json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

inline Json json_of(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

// An object for each row. A NaN is printed as null.
inline Json json_of(std::span<const Column> columns) {
  Json rows = Json::array();
  for (const Column& column : columns) {
    for (std::size_t i = 0; i < column.cells.size(); ++i) {
      std::visit([&](const auto& value) { rows[i][column.name] = value; }, column.cells[i]);
    }
  }
  return rows;
}

}  // namespace broadside
