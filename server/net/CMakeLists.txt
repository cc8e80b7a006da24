broadside_part(net
  SOURCES outbox.cpp task_pool.cpp tcp_server.cpp
  PUBLIC broadside::armor_meshes Threads::Threads
  PRIVATE broadside::proto Boost::headers)
