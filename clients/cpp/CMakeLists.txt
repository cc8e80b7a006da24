find_package(Boost 1.81 CONFIG REQUIRED)

broadside_part(client
  SOURCES
    arc.cpp client.cpp client_core.cpp client_link.cpp compact_decoder.cpp content_filter.cpp
    order_queue.cpp tcp_network.cpp
  PUBLIC broadside::proto
  PRIVATE $<BUILD_INTERFACE:Boost::headers> OpenSSL::SSL Threads::Threads)
broadside_compile_alone(tcp_network.cpp) # Asio and Beast take longer to compile than all the rest.
