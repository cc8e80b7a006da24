broadside_part(analysis
  SOURCES check_report.cpp shell_paths.cpp ship_check.cpp starter_ship.cpp range_table.cpp run_scenario.cpp
  PUBLIC broadside::content
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
