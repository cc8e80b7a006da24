broadside_test(journal
  SOURCES disk_faults_test.cpp journal_test.cpp playback_test.cpp reading_test.cpp replay_test.cpp
          results_test.cpp skirmish.cpp
  LIBRARIES broadside::content broadside::journal broadside::proto fmt::fmt
            nlohmann_json::nlohmann_json)
add_dependencies(journal_tests broadside)
target_compile_definitions(journal_tests PRIVATE BROADSIDE_PROGRAM="$<TARGET_FILE:broadside>")
