broadside_part(ops
  SOURCES
    admin.cpp
    config.cpp
    config_checks.cpp
    config_keys.cpp
    metrics.cpp
    process.cpp
    server_log.cpp
  PUBLIC broadside::content
  PRIVATE
    broadside::auth
    broadside::journal
    broadside::proto
    fmt::fmt
    nlohmann_json::nlohmann_json
    PkgConfig::prometheus
    spdlog::spdlog
    Threads::Threads)
set_source_files_properties(metrics.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")

broadside_part(agones
  SOURCES agones.cpp agones_rooms.cpp
  PRIVATE broadside::net fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_link_libraries(broadside_ops PUBLIC broadside::agones)
