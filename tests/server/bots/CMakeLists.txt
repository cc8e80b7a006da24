broadside_test(captains
  SOURCES captain_test.cpp fleet_action.cpp fleet_action_test.cpp
  LIBRARIES broadside::captains broadside::content broadside::wire)

broadside_test(bots
  SOURCES bots_test.cpp
  LIBRARIES broadside::load_driver broadside::host broadside::ops)
