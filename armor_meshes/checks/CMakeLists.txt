target_sources(broadside_armor_meshes PRIVATE
  calibers.cpp checks.cpp faces.cpp problems.cpp seams.cpp slabs.cpp topology.cpp armor_gaps.cpp)
