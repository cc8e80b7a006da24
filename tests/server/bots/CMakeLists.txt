broadside_test(captains
  SOURCES bot_battle.cpp bot_battle_test.cpp bot_controller_test.cpp
  LIBRARIES broadside::captains broadside::content broadside::wire)
