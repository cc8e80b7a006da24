broadside_test(agones SOURCES rooms_test.cpp LIBRARIES broadside::agones)

add_executable(agones_scripted_host scripted_host.cpp)
target_compile_options(agones_scripted_host PRIVATE ${BROADSIDE_WARNINGS} -O1)
target_link_libraries(agones_scripted_host PRIVATE broadside::agones)

add_test(NAME Agones.sidecar
         COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/sidecar_test.py)
set_tests_properties(Agones.sidecar PROPERTIES
  TIMEOUT 300 ENVIRONMENT "BROADSIDE_SCRIPTED_HOST=$<TARGET_FILE:agones_scripted_host>")

broadside_python_test(Agones.fleet fleet_test.py)
