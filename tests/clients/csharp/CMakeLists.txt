# run.py looks for .NET when a test runs, so that installing it needs no new configuration.
foreach(name Builds Conformance Timeline Unity Play Resume Security Direct Manual Package Lint)
  add_test(NAME CSharp.${name}
           COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
                   ${CMAKE_CURRENT_BINARY_DIR}/work ${name})
  set_tests_properties(CSharp.${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT "BROADSIDE_PROGRAM=$<TARGET_FILE:broadside>")
  if(name STREQUAL Builds)
    set_tests_properties(CSharp.${name} PROPERTIES FIXTURES_SETUP csharp_client)
  else()
    set_tests_properties(CSharp.${name} PROPERTIES FIXTURES_REQUIRED csharp_client)
  endif()
endforeach()
