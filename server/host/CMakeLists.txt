broadside_part(host
  SOURCES
    agenda.cpp application.cpp backlog.cpp broadcast.cpp chronicle.cpp crews.cpp
    door.cpp edition.cpp ending.cpp epochs.cpp host.cpp identity.cpp inspector.cpp lobby.cpp
    orders.cpp pace.cpp plan.cpp queries.cpp reception.cpp room.cpp scribe.cpp seating.cpp
    session.cpp tick_schedule.cpp
  PUBLIC broadside::journal broadside::captains Threads::Threads
  PRIVATE broadside::analysis fmt::fmt OpenSSL::Crypto)

set_source_files_properties(edition.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")
