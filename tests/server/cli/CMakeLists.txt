broadside_test(cli
  SOURCES program_test.cpp commands/duel_test.cpp commands/token_test.cpp commands/tools_test.cpp
          commands/compare_test.cpp
  LIBRARIES broadside::auth fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(cli_tests broadside)
target_compile_definitions(cli_tests PRIVATE
  BROADSIDE_PROGRAM="$<TARGET_FILE:broadside>"
  BROADSIDE_VERSION="${PROJECT_VERSION}"
  BROADSIDE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
