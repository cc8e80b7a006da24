target_sources(broadside_armor_meshes PRIVATE
  fbx_pose.cpp fbx_reader.cpp fbx_records.cpp fbx_validation.cpp gltf_document.cpp gltf_model.cpp
  gltf_reader.cpp import_mesh.cpp mesh_builder.cpp obj_reader.cpp plane_points.cpp rig_finder.cpp
  stl_reader.cpp triangulate.cpp text_numbers.cpp)
target_link_libraries(broadside_armor_meshes PRIVATE
  fmt::fmt nlohmann_json::nlohmann_json PkgConfig::assimp PkgConfig::tinygltf PkgConfig::zlib)
