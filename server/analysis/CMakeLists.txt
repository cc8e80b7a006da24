broadside_part(analysis
  SOURCES range_table.cpp run_scenario.cpp
  PUBLIC broadside::content
  PRIVATE fmt::fmt)
