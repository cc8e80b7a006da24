broadside_test(simulation
  SOURCES flaky_network.cpp simulation_test.cpp
  LIBRARIES broadside::host broadside::net broadside::client)
