broadside_test(ballistics
  SOURCES aiming_test.cpp detailed_test.cpp flight_test.cpp math_test.cpp plate_test.cpp
  LIBRARIES broadside::ballistics hwy::hwy PkgConfig::sleef)
