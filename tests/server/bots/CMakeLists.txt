broadside_test(bots
  SOURCES bot_battle.cpp bot_battle_test.cpp bot_controller_test.cpp stealth_test.cpp
          torpedoes_test.cpp zones_and_consumables_test.cpp
  LIBRARIES broadside::bots broadside::content broadside::wire)
