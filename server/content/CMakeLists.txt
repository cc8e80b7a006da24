broadside_part(content
  SOURCES
    expectation.cpp
    library.cpp
    map_file.cpp
    map_islands.cpp
    mesh_keys.cpp
    mesh_objects.cpp
    plate_list.cpp
    plate_table.cpp
    rules_table.cpp
    scenario_file.cpp
    shelf.cpp
    shell_file.cpp
    ship_file.cpp
    ship_mesh.cpp
    ship_structure.cpp
    ship_turrets.cpp
    solid.cpp
    suggest.cpp
    thickness_in_name.cpp
    toml_table.cpp
    toml_text.cpp
  PUBLIC broadside::battle
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus)

# broadside_bundle_content(DIR)
#
# Lets the programs that are built in DIR find the bundled content. Links, unlike copies, show an
# edited ship with no build in between; but a game that fetches this needs copies, to ship them.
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
