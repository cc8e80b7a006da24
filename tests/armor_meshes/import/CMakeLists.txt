broadside_test(mesh_import
  SOURCES corpus_test.cpp gltf_test.cpp obj_test.cpp text_test.cpp triangulate_test.cpp
  LIBRARIES broadside::armor_meshes fmt::fmt)
