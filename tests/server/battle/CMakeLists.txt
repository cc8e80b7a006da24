broadside_test(battle
  SOURCES aftermath_test.cpp compartment_path_test.cpp containment_test.cpp damage_test.cpp
          gunnery_test.cpp hit_cases_test.cpp
          hit_finder_test.cpp match_test.cpp repeatability_test.cpp seamanship_test.cpp
          sight_test.cpp turrets_test.cpp water_cases_test.cpp
  LIBRARIES broadside::battle hwy::hwy Threads::Threads)
target_compile_definitions(battle_tests PRIVATE SAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/samples")

# The pinned hashes again, on a CPU that has neither AVX nor FMA. Sanitizers do not run under QEMU.
find_program(BROADSIDE_QEMU qemu-x86_64)
if(BROADSIDE_QEMU AND NOT BROADSIDE_SANITIZE)
  add_test(NAME Repeatability.OnNehalem
           COMMAND ${BROADSIDE_QEMU} -cpu Nehalem $<TARGET_FILE:battle_tests>
                   --gtest_filter=Repeatability.OnEveryInstructionSet)
  set_tests_properties(Repeatability.OnNehalem PROPERTIES PASS_REGULAR_EXPRESSION "PASSED  \\] 1 test")
endif()
