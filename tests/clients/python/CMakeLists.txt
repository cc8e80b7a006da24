set(site ${CMAKE_CURRENT_BINARY_DIR}/site)

add_test(NAME Python.Installs
         COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/install.py ${site})
set_tests_properties(Python.Installs PROPERTIES FIXTURES_SETUP python_client)

foreach(name bots client conformance director examples game lobby manual resume)
  broadside_python_test(Python.${name} ${name}_test.py)
endforeach()

# Python cannot load a library that has a sanitizer in it.
if(NOT BROADSIDE_SANITIZE)
  broadside_python_test(Python.in_process in_process_test.py)
  set_property(TEST Python.in_process APPEND PROPERTY
               ENVIRONMENT BROADSIDE_LIBRARY=$<TARGET_FILE:broadside_c>)
endif()
