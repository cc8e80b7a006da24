broadside_part(simulation
  SOURCES battle_settings.cpp content.cpp simulation.cpp
  PRIVATE broadside::content fmt::fmt)

broadside_bundle_content(${PROJECT_BINARY_DIR})
target_compile_definitions(broadside_simulation INTERFACE
  $<BUILD_INTERFACE:BROADSIDE_BUNDLED_DIR="${PROJECT_BINARY_DIR}/share/broadside">
  $<INSTALL_INTERFACE:BROADSIDE_BUNDLED_DIR="$<INSTALL_PREFIX>/share/broadside">)
