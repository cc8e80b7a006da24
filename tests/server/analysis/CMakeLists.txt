broadside_test(analysis SOURCES analysis_test.cpp LIBRARIES broadside::analysis)
