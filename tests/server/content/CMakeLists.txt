broadside_test(content
  SOURCES library_test.cpp ship_file_test.cpp toml_table_test.cpp
  LIBRARIES broadside::content fmt::fmt)
