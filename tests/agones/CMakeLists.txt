broadside_test(agones SOURCES rooms_test.cpp LIBRARIES broadside::agones)

add_executable(agones_puppet scripted_host.cpp)
target_compile_options(agones_puppet PRIVATE ${BROADSIDE_WARNINGS} -O1)
target_link_libraries(agones_puppet PRIVATE broadside::agones)

add_test(NAME Agones.sidecar
         COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/sidecar_test.py)
set_tests_properties(Agones.sidecar PROPERTIES
  TIMEOUT 300 ENVIRONMENT "BROADSIDE_PUPPET=$<TARGET_FILE:agones_puppet>")

broadside_python_test(Agones.fleet fleet_test.py)
