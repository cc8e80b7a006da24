broadside_part(host
  SOURCES
    config_snapshot.cpp content_set.cpp host.cpp
    lobby/create_match.cpp lobby/join_request.cpp lobby/load.cpp lobby/lobby.cpp
    match/attendance.cpp match/bot_runner.cpp match/command_buffer.cpp match/director_batch.cpp
    match/inbox.cpp match/inbox_dispatcher.cpp match/journal_barrier.cpp match/match.cpp
    match/phase_control.cpp match/seat_table.cpp match/tick_pacer.cpp match/tick_schedule.cpp
    queries/fair_queue.cpp queries/inspector.cpp queries/queries.cpp
    replication/broadcast.cpp replication/event_buffer.cpp replication/resume_buffer.cpp
    replication/resume_epochs.cpp
    session/identity.cpp session/session.cpp
  PUBLIC broadside::auth broadside::journal broadside::bots Threads::Threads
  PRIVATE broadside::analysis fmt::fmt OpenSSL::Crypto)

set_source_files_properties(config_snapshot.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")
