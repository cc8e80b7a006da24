find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

add_test(NAME Layout.IncludesPointOneWay
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py)
add_test(NAME Layout.EachNameHasOneDefinition
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/definitions_test.py)
