add_subdirectory(schema)

broadside_part(journal
  SOURCES
    error_reporter.cpp journal.cpp strand.cpp
    disk/data_dir.cpp disk/finished_matches.cpp disk/real_disk.cpp
    format/catalog_checks.cpp format/checks.cpp format/compression.cpp format/content_file.cpp
    format/digest.cpp format/header.cpp format/match_state_delta.cpp format/records.cpp
    format/result_json.cpp format/wire_messages.cpp
    read/playback.cpp read/reader.cpp read/rebuild.cpp read/recovery.cpp read/results.cpp
    read/verify.cpp
    schema/codec.cpp schema/known_fields.cpp
    version1/checkpoint.cpp version1/content.cpp version1/records.cpp
    write/archive.cpp write/content_store.cpp write/ended_keys.cpp write/file_appender.cpp
    write/recorder.cpp write/result_sender.cpp write/resume_point.cpp write/retention.cpp
  PUBLIC broadside::base Threads::Threads
  PRIVATE broadside::storage_schema broadside::wire Boost::headers fmt::fmt
          nlohmann_json::nlohmann_json PkgConfig::xxhash PkgConfig::zstd)

broadside_compile_alone(schema/codec.cpp)
set_source_files_properties(format/header.cpp PROPERTIES
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")
