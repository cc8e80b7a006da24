set(site ${CMAKE_CURRENT_BINARY_DIR}/site)

add_test(NAME Python.Installs
         COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/install.py ${site})
set_tests_properties(Python.Installs PROPERTIES FIXTURES_SETUP python_client)

foreach(name bots client conformance director examples game lobby manual resume)
  broadside_python_test(Python.${name} ${name}_test.py)
endforeach()
