broadside_part(analysis
  SOURCES
    parallel.cpp
    check/check_report.cpp check/ship_check.cpp check/starter_ship.cpp
    check/problem_objects.cpp check/rig_check.cpp check/targets.cpp
    scenario/run_scenario.cpp scenario/shell_paths.cpp scenario/shot_record.cpp
    shot/engagement.cpp shot/explain_shot.cpp shot/explain_verdict.cpp shot/range_table.cpp
    shot/torpedo_shot.cpp
    sweep/comparison.cpp sweep/guns.cpp
    sweep/immunity_zone.cpp sweep/painting.cpp sweep/shot_simulator.cpp sweep/sweep.cpp
  PUBLIC broadside::content
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
