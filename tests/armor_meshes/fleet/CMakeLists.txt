find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_test(NAME Fleet.Generator
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/fleet_test.py)
set_tests_properties(Fleet.Generator PROPERTIES TIMEOUT 300)

broadside_test(fleet SOURCES behavior_test.cpp LIBRARIES broadside::analysis fmt::fmt)
