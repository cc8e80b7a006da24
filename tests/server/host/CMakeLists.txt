broadside_test(host
  SOURCES host_test.cpp queries_test.cpp threads_test.cpp
  LIBRARIES broadside::host broadside::net broadside::captains fmt::fmt)
