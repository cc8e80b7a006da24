target_sources(broadside_armor_meshes PRIVATE read_file.cpp text.cpp)
target_link_libraries(broadside_armor_meshes PRIVATE fmt::fmt)
