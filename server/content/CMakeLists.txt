broadside_part(content
  SOURCES
    asset_index.cpp library.cpp mesh_keys.cpp overrides.cpp rules_table.cpp suggest.cpp
    maps/map_file.cpp maps/map_islands.cpp
    scenarios/expectation.cpp scenarios/scenario_file.cpp
    shells/sheet_numbers.cpp shells/shell_file.cpp shells/shell_sheet.cpp
    ships/holes.cpp ships/mesh_objects.cpp ships/plate_list.cpp ships/plate_table.cpp
    ships/rig_settings.cpp ships/ship_compartments.cpp ships/ship_effects.cpp ships/ship_file.cpp
    ships/ship_mesh.cpp ships/ship_structure.cpp ships/ship_turrets.cpp ships/ship_units.cpp
    ships/solid.cpp ships/thickness_in_name.cpp
    toml/toml_table.cpp toml/toml_text.cpp
  PUBLIC broadside::battle
  PRIVATE csv fmt::fmt tomlplusplus::tomlplusplus)

# broadside_bundle_content(DIR)
#
# Lets the programs that are built in DIR find the bundled content. A top-level build uses symbolic
# links, so that an edited ship needs no rebuild. A game that fetches Broadside gets copies to ship.
function(broadside_bundle_content dir)
  file(MAKE_DIRECTORY ${dir}/share/broadside)
  foreach(folder fleet/ships fleet/shells seas/maps)
    set(source ${PROJECT_SOURCE_DIR}/armor_meshes/${folder})
    cmake_path(GET folder FILENAME kind)
    if(PROJECT_IS_TOP_LEVEL)
      file(CREATE_LINK ${source} ${dir}/share/broadside/${kind} SYMBOLIC)
    else()
      file(COPY ${source} DESTINATION ${dir}/share/broadside)
    endif()
  endforeach()
endfunction()
