broadside_test(ops SOURCES ops_test.cpp LIBRARIES broadside::ops)
target_compile_definitions(ops_tests PRIVATE BROADSIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
