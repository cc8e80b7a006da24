broadside_test(duel
  SOURCES duel_test.cpp
  LIBRARIES broadside::duel nlohmann_json::nlohmann_json)
