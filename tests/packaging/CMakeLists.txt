# Never built here, but clang-tidy needs to know how they would be.
file(GLOB programs ${PROJECT_SOURCE_DIR}/examples/library/*.cpp ../compatibility/*/program.cpp)
add_library(user_programs OBJECT EXCLUDE_FROM_ALL ${programs})
set_target_properties(user_programs PROPERTIES UNITY_BUILD OFF)
target_link_libraries(user_programs PRIVATE broadside::client broadside::simulation)

add_test(NAME Packaging.python
         COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/python_test.py)

if(BROADSIDE_SANITIZE)
  return() # Another project could not link to these libraries.
endif()
foreach(name fetched installed packages)
  broadside_python_test(Packaging.${name} ${name}_test.py)
  set_property(TEST Packaging.${name} PROPERTY TIMEOUT 1200)
endforeach()
set_property(TEST Packaging.installed Packaging.packages APPEND PROPERTY FIXTURES_REQUIRED viewer)
set_tests_properties(Packaging.installed Packaging.packages PROPERTIES RESOURCE_LOCK install_manifest)
set_property(TEST Packaging.fetched PROPERTY COST 1000) # The longest goes first.
