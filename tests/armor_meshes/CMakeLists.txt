broadside_test(armor_meshes SOURCES exact_mesh_test.cpp LIBRARIES broadside::armor_meshes hwy::hwy)
