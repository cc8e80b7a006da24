broadside_part(common
  SOURCES check.cpp read_file.cpp text.cpp write_file.cpp
  PRIVATE fmt::fmt PkgConfig::utf8proc)
