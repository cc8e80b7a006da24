broadside_test(captains
  SOURCES captain_test.cpp
  LIBRARIES broadside::captains)

broadside_test(bots
  SOURCES bots_test.cpp
  LIBRARIES broadside::load_driver broadside::host broadside::ops)
