broadside_test(bots
  SOURCES bot_battle.cpp bot_battle_test.cpp bot_controller_test.cpp tactics/stealth_test.cpp
          tactics/zones_and_consumables_test.cpp weapons/torpedoes_test.cpp
  LIBRARIES broadside::bots broadside::content broadside::wire)
