broadside_test(load
  SOURCES load_driver_test.cpp
  LIBRARIES broadside::load_driver broadside::host broadside::ops)
