broadside_test(journal
  SOURCES
    journal_test.cpp scripted_match.cpp
    read/playback_test.cpp read/reading_test.cpp read/replay_test.cpp
    schema/schema_test.cpp version1/version1_test.cpp
    write/disk_faults_test.cpp write/results_test.cpp
  LIBRARIES broadside::content broadside::journal broadside::proto broadside::storage_schema
            fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(journal_tests broadside)
target_compile_definitions(journal_tests PRIVATE BROADSIDE_PROGRAM="$<TARGET_FILE:broadside>"
                           TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
