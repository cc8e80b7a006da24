broadside_test(host
  SOURCES director_test.cpp fog_bytes_test.cpp fog_test.cpp host_test.cpp lobby_test.cpp queries_test.cpp
          resume_test.cpp admission_test.cpp inspector_test.cpp threads_test.cpp workload_test.cpp
  LIBRARIES broadside::analysis broadside::host broadside::net broadside::captains fmt::fmt)
