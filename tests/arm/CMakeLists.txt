# These cross-compile for ARM64 and run the result under QEMU. On ARM64 itself, the other tests
# check the same hashes and recordings.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  return()
endif()

foreach(name Build Hashes Recordings Packages)
  add_test(NAME Arm.${name}
           COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/arm_test.py ${name})
  set_tests_properties(Arm.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200
    ENVIRONMENT "BROADSIDE_PROGRAM=$<TARGET_FILE:broadside>;BROADSIDE_WERROR=${BROADSIDE_WERROR}")
endforeach()
set_tests_properties(Arm.Build PROPERTIES FIXTURES_SETUP arm_build RUN_SERIAL TRUE TIMEOUT 3600)
set_tests_properties(Arm.Hashes Arm.Recordings PROPERTIES FIXTURES_REQUIRED arm_build)
set_tests_properties(Arm.Packages PROPERTIES FIXTURES_REQUIRED "arm_build;viewer")
