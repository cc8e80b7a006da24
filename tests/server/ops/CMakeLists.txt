broadside_test(ops SOURCES cpu_quota_test.cpp ops_test.cpp LIBRARIES broadside::ops)
target_compile_definitions(ops_tests PRIVATE BROADSIDE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
