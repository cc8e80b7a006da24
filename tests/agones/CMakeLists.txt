broadside_test(agones SOURCES rooms_test.cpp LIBRARIES broadside::agones)

add_executable(agones_puppet puppet.cpp)
target_compile_options(agones_puppet PRIVATE ${BROADSIDE_WARNINGS} -O1)
target_link_libraries(agones_puppet PRIVATE broadside::agones)

add_test(NAME Agones.sidecar
         COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/sidecar_test.py)
set_tests_properties(Agones.sidecar PROPERTIES
  TIMEOUT 300 ENVIRONMENT "BROADSIDE_PUPPET=$<TARGET_FILE:agones_puppet>")

add_test(NAME Agones.fleet COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/fleet_test.py)
set(site ${PROJECT_BINARY_DIR}/tests/clients/python/site)
set_tests_properties(Agones.fleet PROPERTIES
  FIXTURES_REQUIRED python_client TIMEOUT 300
  ENVIRONMENT "PYTHONPATH=${site};BROADSIDE_PROGRAM=$<TARGET_FILE:broadside>")
