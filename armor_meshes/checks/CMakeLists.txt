target_sources(broadside_armor_meshes PRIVATE
  armor_gaps.cpp bodies.cpp calibers.cpp checks.cpp faces.cpp problems.cpp seams.cpp slabs.cpp
  symmetry.cpp topology.cpp)
