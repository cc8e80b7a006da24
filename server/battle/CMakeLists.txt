broadside_part(battle
  SOURCES
    body.cpp books.cpp contact.cpp damage.cpp damage_control.cpp fire.cpp flooding.cpp
    footprints.cpp gunnery.cpp helm.cpp hit_finder.cpp match.cpp mishaps.cpp modules.cpp
    passage.cpp pose.cpp saved_state.cpp
  PUBLIC broadside::armor_meshes
  PRIVATE hwy::hwy PkgConfig::xxhash)
