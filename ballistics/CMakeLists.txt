broadside_part(ballistics
  SOURCES check.cpp math.cpp random.cpp
  PRIVATE hwy::hwy PkgConfig::sleef)
