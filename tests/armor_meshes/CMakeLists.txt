broadside_test(armor_meshes SOURCES exact_mesh_test.cpp LIBRARIES broadside::armor_meshes hwy::hwy)

# The exports are read with three.js, which scripts/test installs for the viewer.
find_program(BROADSIDE_NODE node)
if(BROADSIDE_NODE AND EXISTS ${PROJECT_SOURCE_DIR}/node_modules/three)
  add_test(NAME Export.InThreeJs
           COMMAND ${BROADSIDE_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/export/export_test.mjs)
  set_tests_properties(Export.InThreeJs PROPERTIES
    TIMEOUT 300 ENVIRONMENT BROADSIDE_PROGRAM=$<TARGET_FILE:broadside>)
endif()

add_subdirectory(blender)
