target_sources(broadside_armor_meshes PRIVATE
  gltf_document.cpp gltf_model.cpp gltf_reader.cpp import_mesh.cpp mesh_builder.cpp obj_reader.cpp
  plane_points.cpp read_file.cpp text.cpp triangulate.cpp)
target_link_libraries(broadside_armor_meshes PRIVATE
  fmt::fmt nlohmann_json::nlohmann_json PkgConfig::tinygltf)
