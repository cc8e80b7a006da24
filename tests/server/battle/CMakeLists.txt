broadside_test(battle
  SOURCES
    battle_test.cpp repeatability_test.cpp
    damage/buoyancy_test.cpp damage/damage_effects_test.cpp damage/damage_test.cpp
    damage/friendly_fire_test.cpp effects/effects_test.cpp
    geometry/box_set_test.cpp
    gunnery/gunnery_test.cpp gunnery/secondaries_test.cpp gunnery/turrets_test.cpp
    modes/modes_test.cpp
    movement/movement_test.cpp
    shells/compartment_path_test.cpp shells/containment_test.cpp shells/hit_cases_test.cpp
    shells/hit_finder_test.cpp shells/water_cases_test.cpp shells/width_test.cpp
    shells/detailed_rules_test.cpp
    torpedoes/torpedoes_test.cpp
    vision/smoke_test.cpp vision/spotting_test.cpp
  LIBRARIES broadside::battle hwy::hwy Threads::Threads)

# Checks the pinned hashes on a CPU with neither AVX nor FMA. Sanitizers do not run under QEMU.
find_program(BROADSIDE_QEMU qemu-x86_64)
if(BROADSIDE_QEMU AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT BROADSIDE_SANITIZE)
  add_test(NAME Repeatability.OnNehalem
           COMMAND ${BROADSIDE_QEMU} -cpu Nehalem $<TARGET_FILE:battle_tests>
                   --gtest_filter=Repeatability.OnEveryInstructionSet)
  set_tests_properties(Repeatability.OnNehalem PROPERTIES PASS_REGULAR_EXPRESSION "PASSED  \\] 1 test")
endif()
