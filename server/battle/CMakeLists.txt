broadside_part(battle
  SOURCES
    berth.cpp body.cpp books.cpp border.cpp broad_phase.cpp catalog.cpp coast.cpp collisions.cpp
    command_bounds.cpp command_desk.cpp contact.cpp damage.cpp damage_control.cpp fire.cpp
    fleet_motion.cpp flooding.cpp footprints.cpp frame.cpp gunnery.cpp helm.cpp hit_finder.cpp
    hull.cpp island.cpp map.cpp match.cpp mishaps.cpp modules.cpp outline.cpp passage.cpp
    saved_state.cpp spotting.cpp turrets.cpp
  PUBLIC broadside::armor_meshes
  PRIVATE hwy::hwy PkgConfig::xxhash)
broadside_compile_alone(footprints.cpp) # Highway includes it once for each instruction set.
