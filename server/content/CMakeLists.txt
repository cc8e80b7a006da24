broadside_part(content
  SOURCES suggest.cpp toml_table.cpp toml_text.cpp
  PUBLIC broadside::armor_meshes
  PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
