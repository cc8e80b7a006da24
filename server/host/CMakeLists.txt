broadside_part(host
  SOURCES
    agenda.cpp audience.cpp broadcast.cpp chronicle.cpp crews.cpp door.cpp ending.cpp host.cpp
    lobby.cpp orders.cpp plan.cpp queries.cpp room.cpp seating.cpp session.cpp tick_schedule.cpp
  PUBLIC broadside::wire broadside::captains Threads::Threads
  PRIVATE fmt::fmt)

set_source_files_properties(host.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")
