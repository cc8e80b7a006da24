broadside_test(content
  SOURCES
    library_test.cpp rules_table_test.cpp
    overrides_test.cpp
    maps/map_file_test.cpp
    shells/shell_sheet_test.cpp
    ships/equipment_test.cpp ships/rig_test.cpp ships/ship_file_test.cpp
    toml/toml_table_test.cpp
  LIBRARIES broadside::content fmt::fmt)
target_compile_definitions(content_tests PRIVATE DOCS_DIR="${PROJECT_SOURCE_DIR}/docs")
