broadside_test(wire
  SOURCES client_input_test.cpp events_test.cpp
  LIBRARIES broadside::wire broadside::client)
