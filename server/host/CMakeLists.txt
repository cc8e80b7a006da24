broadside_part(host
  SOURCES
    audience.cpp broadcast.cpp door.cpp host.cpp lobby.cpp room.cpp session.cpp tick_schedule.cpp
    queries.cpp
  PUBLIC broadside::wire Threads::Threads
  PRIVATE fmt::fmt)

set_source_files_properties(host.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")
