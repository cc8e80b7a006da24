broadside_test(facade SOURCES simulation_test.cpp LIBRARIES broadside::simulation)
