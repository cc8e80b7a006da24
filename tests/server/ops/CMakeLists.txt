broadside_test(ops SOURCES ops_test.cpp LIBRARIES broadside::ops)
