broadside_part(net
  SOURCES
    connection_limiter.cpp http_post.cpp http_rules.cpp http_server.cpp outbox.cpp proxies.cpp
    task_pool.cpp tcp_server.cpp tls.cpp tls_session.cpp
  PUBLIC broadside::common Threads::Threads
  PRIVATE broadside::proto Boost::headers Boost::url fmt::fmt OpenSSL::SSL)

# It runs once a match, and compiles faster unoptimized.
broadside_compile_alone(http_post.cpp)
set_source_files_properties(http_post.cpp PROPERTIES COMPILE_OPTIONS -O0)
