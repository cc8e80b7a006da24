broadside_test(host
  SOURCES
    host_test.cpp threads_test.cpp
    lobby/load_test.cpp lobby/lobby_test.cpp
    match/director_test.cpp match/equipment_test.cpp match/workload_test.cpp
    match/director_controls_test.cpp match/phases_test.cpp
    queries/inspector_test.cpp queries/queries_test.cpp
    replication/fog_bytes_test.cpp replication/fog_test.cpp replication/resume_test.cpp
    queries/fair_queue_test.cpp
    session/admission_test.cpp session/content_test.cpp session/stall_test.cpp
  LIBRARIES broadside::analysis broadside::host broadside::net broadside::bots fmt::fmt)
broadside_test(compact
  SOURCES replication/compact_test.cpp
  LIBRARIES broadside::client broadside::content broadside::host broadside::net fmt::fmt)
