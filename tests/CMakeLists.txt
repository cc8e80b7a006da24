find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

# Debian's Python packages serve only Debian's own interpreter, which need not be first on PATH.
find_program(BROADSIDE_PYTHON python3 HINTS /usr/bin REQUIRED
             DOC "A Python with pip, setuptools, wheel, protobuf, PyJWT and mypy")

# broadside_test(NAME SOURCES files... LIBRARIES targets...)
#
# One test program, NAME_tests. Properties run from a fixed seed; to try others, run the program
# itself with RC_PARAMS unset.
function(broadside_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${test_SOURCES})
  target_compile_options(${name}_tests PRIVATE ${BROADSIDE_WARNINGS} -O1)
  target_link_libraries(${name}_tests PRIVATE ${test_LIBRARIES} broadside::test_support
                        GTest::gmock_main rapidcheck)
  broadside_bundle_content(${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# broadside_python_test(NAME FILE)
#
# A test of the real program. It can import the Python client, as tests/clients/python installs it,
# and tests/end_to_end/program_fixture.py.
function(broadside_python_test name file)
  set(path ${PROJECT_BINARY_DIR}/tests/clients/python/site:${PROJECT_SOURCE_DIR}/tests/end_to_end)
  add_test(NAME ${name} COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES
    FIXTURES_REQUIRED python_client TIMEOUT 400
    ENVIRONMENT "PYTHONPATH=${path};BROADSIDE_PROGRAM=$<TARGET_FILE:broadside>")
endfunction()

add_subdirectory(support)

add_subdirectory(layout)
add_subdirectory(ballistics)
add_subdirectory(armor_meshes)
add_subdirectory(armor_meshes/import)
add_subdirectory(armor_meshes/fleet)
add_subdirectory(server/battle)
add_subdirectory(server/content)
add_subdirectory(server/facade)
add_subdirectory(server/analysis)
add_subdirectory(proto)
add_subdirectory(server/wire)
add_subdirectory(server/auth)
add_subdirectory(server/hit_feed)
add_subdirectory(server/journal)
add_subdirectory(clients/cpp)
add_subdirectory(server/bots)
add_subdirectory(server/load)
add_subdirectory(server/host)
add_subdirectory(server/duel)
add_subdirectory(server/net)
add_subdirectory(server/ops)
add_subdirectory(server/cli)
add_subdirectory(server/c_interface)
add_subdirectory(simulation)
add_subdirectory(end_to_end)
add_subdirectory(clients/python)
add_subdirectory(clients/godot)
add_subdirectory(clients/csharp)
add_subdirectory(viewer)
add_subdirectory(arm)
add_subdirectory(agones)
add_subdirectory(packaging)
add_subdirectory(compatibility)
add_subdirectory(docs)
add_subdirectory(fuzz)
