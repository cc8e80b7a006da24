broadside_part(wire
  SOURCES
    catalog_queries.cpp client_input.cpp content.cpp directives.cpp event_frames.cpp event_json.cpp
    events.cpp modifiers.cpp orders.cpp progress.cpp snapshot.cpp
    compact/encoder.cpp compact/layout.cpp compact/rows.cpp
  PUBLIC broadside::base broadside::proto
  PRIVATE fmt::fmt)
