broadside_part(client
  SOURCES arc.cpp client.cpp tcp_network.cpp
  PUBLIC broadside::proto
  PRIVATE Boost::headers Threads::Threads)
