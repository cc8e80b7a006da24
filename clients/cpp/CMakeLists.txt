broadside_part(client
  SOURCES arc.cpp client.cpp client_link.cpp order_queue.cpp tcp_network.cpp
  PUBLIC broadside::proto
  PRIVATE Boost::headers OpenSSL::SSL Threads::Threads)
