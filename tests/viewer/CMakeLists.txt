# The tests of the viewer and of the TypeScript client. scripts/test installs what they need.
find_program(BROADSIDE_NODE node)
find_program(BROADSIDE_CHROMIUM NAMES chromium chromium-browser google-chrome)
if(NOT BROADSIDE_NODE OR NOT BROADSIDE_CHROMIUM OR NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/playwright-core)
  message(WARNING "The viewer is not tested: that needs Node, Chromium, and `npm ci`")
  return()
endif()

add_test(NAME TypeScript.Builds COMMAND npm run --silent --workspace @broadside/client build
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME Viewer.Builds COMMAND ${BROADSIDE_NODE} ${PROJECT_SOURCE_DIR}/viewer/build.js
                                    $<TARGET_FILE_DIR:broadside>/share/broadside/viewer)
set_tests_properties(TypeScript.Builds PROPERTIES FIXTURES_SETUP typescript_client)
set_tests_properties(Viewer.Builds PROPERTIES FIXTURES_REQUIRED typescript_client
                                              FIXTURES_SETUP viewer)

function(broadside_node_test name file)
  set(command ${BROADSIDE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  if(name MATCHES "firefox")
    list(PREPEND command ${CMAKE_CURRENT_SOURCE_DIR}/in_firefox.sh)
  endif()
  add_test(NAME ${name} COMMAND ${command})
  set_tests_properties(${name} PROPERTIES TIMEOUT 400 ${ARGN} ENVIRONMENT
    "BROADSIDE_PROGRAM=$<TARGET_FILE:broadside>;BROADSIDE_CHROMIUM=${BROADSIDE_CHROMIUM}")
endfunction()

foreach(name client conformance game manual)
  broadside_node_test(TypeScript.${name} ../clients/typescript/${name}_test.mjs
                      FIXTURES_REQUIRED typescript_client)
endforeach()

# A software GPU takes every core.
foreach(name battle domination ensign helm hits inspector palette recordings states turrets)
  broadside_node_test(Viewer.${name} ${name}_test.mjs FIXTURES_REQUIRED viewer RUN_SERIAL TRUE)
endforeach()

foreach(name battle helm inspector recordings)
  broadside_node_test(Viewer.firefox.${name} ${name}_test.mjs
                      FIXTURES_REQUIRED viewer RUN_SERIAL TRUE SKIP_RETURN_CODE 77)
endforeach()
