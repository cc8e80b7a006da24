target_sources(broadside_armor_meshes PRIVATE armor_glb.cpp glb_builder.cpp map_glb.cpp)
