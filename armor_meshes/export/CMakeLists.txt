target_sources(broadside_armor_meshes PRIVATE armor_glb.cpp write_file.cpp)
