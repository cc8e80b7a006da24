broadside_part(duel
  SOURCES duel.cpp offline_match.cpp report.cpp statistics.cpp
  PUBLIC broadside::analysis broadside::host
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
