broadside_part(battle
  SOURCES
    battle.cpp state_hash.cpp tick_context.cpp
    catalog/catalog.cpp catalog/hydrostatics.cpp catalog/island.cpp catalog/map.cpp
    catalog/ship_bounds.cpp
    commands/command_bounds.cpp commands/command_executor.cpp commands/removed_ships.cpp
    commands/spawn_pose.cpp
    damage/damage.cpp damage/damage_control.cpp damage/fire.cpp damage/flooding.cpp
    damage/buoyancy.cpp damage/modules.cpp
    effects/consumables.cpp effects/effects.cpp effects/modifier_fields.cpp
    geometry/box_set_2d.cpp geometry/box_set_3d.cpp geometry/coordinate_frame.cpp
    geometry/outline.cpp
    gunnery/blind_sectors.cpp gunnery/salvo.cpp gunnery/secondaries.cpp gunnery/turrets.cpp
    modes/annihilation.cpp modes/domination.cpp modes/mode.cpp modes/referee.cpp modes/sandbox.cpp
    modes/spotting_score.cpp modes/team_strength.cpp modes/zones.cpp
    movement/border.cpp movement/broad_phase.cpp movement/coast.cpp movement/collisions.cpp
    movement/helm.cpp movement/hull_collider.cpp movement/ship_movement.cpp movement/wreck.cpp
    shells/armor_collider.cpp shells/compartment_lookup.cpp shells/contact.cpp
    shells/hit_effects.cpp shells/hit_finder.cpp shells/impacts_and_fuze.cpp
    shells/sea_and_compartments.cpp shells/shell_stepper.cpp shells/solid_plates.cpp
    shells/wake_times.cpp
    torpedoes/blast.cpp torpedoes/launch.cpp torpedoes/run.cpp
    vision/fog_of_war.cpp vision/smoke.cpp vision/spotting.cpp
  PUBLIC broadside::armor_meshes
  PRIVATE hwy::hwy PkgConfig::xxhash)

# Highway includes each of these files once for each instruction set.
broadside_compile_alone(shells/wake_times.cpp geometry/box_set_2d.cpp geometry/box_set_3d.cpp)

# In a unity file this large, GCC runs out of its inlining budget and then calls even Vec3's operators.
target_compile_options(broadside_battle PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
