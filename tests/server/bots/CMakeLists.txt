broadside_test(bots
  SOURCES bot_battle.cpp bot_battle_test.cpp bot_controller_test.cpp
  LIBRARIES broadside::bots broadside::content broadside::wire)
