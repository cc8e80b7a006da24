broadside_test(end_to_end
  SOURCES process.cpp server_test.cpp
  LIBRARIES broadside::client fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(end_to_end_tests PRIVATE BROADSIDE_PROGRAM="$<TARGET_FILE:broadside>")
add_dependencies(end_to_end_tests broadside)

foreach(name any_case mission operation players recovery results set starter_ship watch)
  broadside_python_test(EndToEnd.${name} ${name}_test.py)
endforeach()
