broadside_part(wire
  SOURCES content.cpp event_json.cpp events.cpp hit_feed.cpp
  PUBLIC $<TARGET_NAME_IF_EXISTS:broadside::battle> broadside::armor_meshes broadside::proto
  PRIVATE fmt::fmt)
