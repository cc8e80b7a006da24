broadside_test(analysis
  SOURCES analysis_test.cpp ship_check_test.cpp tools_test.cpp
  LIBRARIES broadside::analysis fmt::fmt)
