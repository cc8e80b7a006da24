broadside_part(armor_meshes
  SOURCES box_tree.cpp bvh_build.cpp bvh_walk.cpp exact_mesh.cpp
          openings/edge_passage.cpp openings/free_edges.cpp openings/openings.cpp
  PUBLIC broadside::ballistics
  PRIVATE embree hwy::hwy)

# Highway includes it once for each instruction set.
broadside_compile_alone(bvh_walk.cpp)

add_subdirectory(checks)
add_subdirectory(export)
add_subdirectory(import)
