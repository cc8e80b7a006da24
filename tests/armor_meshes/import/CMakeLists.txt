broadside_test(mesh_import
  SOURCES cases_test.cpp corpus_test.cpp gltf_test.cpp limits_test.cpp obj_test.cpp
          stl_fbx_test.cpp text_test.cpp triangulate_test.cpp
  LIBRARIES broadside::analysis fmt::fmt PkgConfig::zlib)
set_source_files_properties(limits_test.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_PROGRAM="$<TARGET_FILE:broadside>")
add_dependencies(mesh_import_tests broadside)
