broadside_test(analysis
  SOURCES check/cruiser_test.cpp check/ship_check_test.cpp check/targets_test.cpp
          scenario/export_test.cpp scenario/run_scenario_test.cpp
          shot/explain_shot_test.cpp shot/range_table_test.cpp sweep/sweep_test.cpp
          sweep/comparison_test.cpp
  LIBRARIES broadside::analysis fmt::fmt)
