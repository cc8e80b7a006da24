broadside_part(wire
  SOURCES
    answers.cpp client_input.cpp content.cpp directives.cpp event_frames.cpp event_json.cpp
    events.cpp hit_feed.cpp ship_state.cpp
  PUBLIC broadside::base broadside::proto
  PRIVATE fmt::fmt)
