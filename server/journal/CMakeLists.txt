broadside_part(journal
  SOURCES
    alarm.cpp archive.cpp catalog_checks.cpp checks.cpp compression.cpp content_file.cpp
    content_store.cpp digest.cpp ended_keys.cpp files.cpp header.cpp journal.cpp lane.cpp
    match_recorder.cpp playback.cpp reader.cpp real_disk.cpp rebuild.cpp records.cpp recovery.cpp
    result_json.cpp result_sender.cpp results.cpp retention.cpp room_change.cpp tape.cpp verify.cpp
    wire_parts.cpp
  PUBLIC broadside::base Threads::Threads
  PRIVATE broadside::wire fmt::fmt nlohmann_json::nlohmann_json PkgConfig::xxhash PkgConfig::zstd)

set_source_files_properties(header.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")
