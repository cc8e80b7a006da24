broadside_part(armor_meshes
  SOURCES bvh.cpp exact_mesh.cpp
  PUBLIC broadside::ballistics
  PRIVATE embree)

add_subdirectory(checks)
add_subdirectory(export)
add_subdirectory(import)
