broadside_part(analysis
  SOURCES
    check_report.cpp engagement.cpp explain_shot.cpp
    explain_verdict.cpp immunity_zone.cpp painting.cpp parallel.cpp
    range_table.cpp run_scenario.cpp shell_paths.cpp ship_check.cpp shot_record.cpp
    shot_simulator.cpp starter_ship.cpp sweep.cpp torpedo_shot.cpp
  PUBLIC broadside::content
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
