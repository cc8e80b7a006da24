broadside_part(wire
  SOURCES
    answers.cpp client_input.cpp content.cpp directives.cpp event_frames.cpp event_json.cpp
    events.cpp hit_feed.cpp secret.cpp ship_state.cpp token.cpp
  PUBLIC broadside::base broadside::proto
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto)
