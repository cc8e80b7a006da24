broadside_part(battle
  SOURCES
    alarms.cpp berth.cpp blind_sectors.cpp body.cpp books.cpp border.cpp broad_phase.cpp
    catalog.cpp coast.cpp compartment_lookup.cpp fog_of_war.cpp
    collisions.cpp command_bounds.cpp command_desk.cpp contact.cpp damage.cpp
    damage_control.cpp fire.cpp fleet_motion.cpp flooding.cpp footprints.cpp frame.cpp
    gunnery.cpp helm.cpp hit_finder.cpp hull.cpp island.cpp map.cpp match.cpp mishaps.cpp
    modules.cpp outline.cpp passage.cpp saved_state.cpp spotting.cpp turrets.cpp
  PUBLIC broadside::armor_meshes
  PRIVATE hwy::hwy PkgConfig::xxhash)

# Highway includes each once for each instruction set.
broadside_compile_alone(alarms.cpp footprints.cpp)
