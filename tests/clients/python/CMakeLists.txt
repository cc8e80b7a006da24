set(site ${CMAKE_CURRENT_BINARY_DIR}/site)

add_test(NAME Python.Installs
         COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/install.py ${site})
set_tests_properties(Python.Installs PROPERTIES FIXTURES_SETUP python_client)

foreach(name bots client director examples lobby manual resume)
  add_test(NAME Python.${name}
           COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(Python.${name} PROPERTIES
    FIXTURES_REQUIRED python_client TIMEOUT 300
    ENVIRONMENT "PYTHONPATH=${site};BROADSIDE_PROGRAM=$<TARGET_FILE:broadside>")
endforeach()
