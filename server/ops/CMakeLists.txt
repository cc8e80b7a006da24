broadside_part(ops
  SOURCES config.cpp console_log.cpp process.cpp
  PUBLIC broadside::content
  PRIVATE fmt::fmt spdlog::spdlog Threads::Threads)

broadside_part(agones
  SOURCES agones.cpp agones_rooms.cpp agones_sidecar.cpp
  PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_link_libraries(broadside_ops PUBLIC broadside::agones)
