broadside_test(end_to_end
  SOURCES process.cpp server_test.cpp
  LIBRARIES broadside::client fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(end_to_end_tests PRIVATE BROADSIDE_PROGRAM="$<TARGET_FILE:broadside>")
add_dependencies(end_to_end_tests broadside)

# These use the Python client, as tests/clients/python installs it.
find_program(BROADSIDE_PYTHON python3 HINTS /usr/bin REQUIRED)
set(site ${PROJECT_BINARY_DIR}/tests/clients/python/site)
foreach(name operation recovery)
  add_test(NAME EndToEnd.${name}
           COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(EndToEnd.${name} PROPERTIES
    FIXTURES_REQUIRED python_client TIMEOUT 300
    ENVIRONMENT "PYTHONPATH=${site};BROADSIDE_PROGRAM=$<TARGET_FILE:broadside>")
endforeach()
