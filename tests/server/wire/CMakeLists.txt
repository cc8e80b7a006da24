broadside_test(wire
  SOURCES client_input_test.cpp events_test.cpp token_test.cpp
  LIBRARIES broadside::wire broadside::client)
set_source_files_properties(token_test.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_PYTHON="${BROADSIDE_PYTHON}")
