broadside_part(battle
  SOURCES body.cpp contact.cpp damage.cpp footprints.cpp gunnery.cpp helm.cpp hit_finder.cpp
          match.cpp passage.cpp pose.cpp saved_state.cpp
  PUBLIC broadside::armor_meshes
  PRIVATE hwy::hwy PkgConfig::xxhash)
