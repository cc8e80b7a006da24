broadside_part(net
  SOURCES
    connection_limiter.cpp http_client.cpp http_rules.cpp http_server.cpp outbox.cpp proxies.cpp
    socket_writer.cpp task_pool.cpp tcp_server.cpp tls.cpp tls_session.cpp
  PUBLIC broadside::common Threads::Threads
  PRIVATE broadside::proto Boost::headers Boost::url fmt::fmt OpenSSL::SSL)

# Beast compiles much faster unoptimized, and this file makes a few requests a second.
broadside_compile_alone(http_client.cpp)
set_source_files_properties(http_client.cpp PROPERTIES COMPILE_OPTIONS -O0)
