broadside_part(hit_feed
  SOURCES hit_feed.cpp
  PUBLIC broadside::wire
  PRIVATE fmt::fmt)
