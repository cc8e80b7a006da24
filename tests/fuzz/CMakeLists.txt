set(CMAKE_UNITY_BUILD OFF) # Each fuzzer has an entry point of the same name.

set(wire_fuzzers framing message token)
set(fuzzers compact fbx gltf obj recording stl ${wire_fuzzers})

if(NOT BROADSIDE_FUZZ)
  # Never built, but clang-tidy needs to know how they would be.
  list(TRANSFORM fuzzers APPEND _fuzzer.cpp)
  add_library(fuzz_sources OBJECT EXCLUDE_FROM_ALL ${fuzzers} write_seeds.cpp)
  target_link_libraries(fuzz_sources PRIVATE broadside::auth broadside::storage_schema
                        OpenSSL::Crypto PkgConfig::tinygltf)
  return()
endif()

set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)

set(readers fbx_records fbx_validation gltf_document gltf_model gltf_reader mesh_builder obj_reader
    plane_points rig_finder stl_reader text_numbers triangulate)
list(TRANSFORM readers REPLACE ".+" "${PROJECT_SOURCE_DIR}/armor_meshes/import/\\0.cpp")
file(GLOB common ${PROJECT_SOURCE_DIR}/common/*.cpp)
broadside_part(readers
  SOURCES ${readers} ${common}
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json PkgConfig::tinygltf PkgConfig::utf8proc
         PkgConfig::zlib)
target_compile_options(broadside_readers PUBLIC -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS
                       -fsanitize=fuzzer-no-link ${sanitizers})

add_subdirectory(${PROJECT_SOURCE_DIR}/proto proto)
target_link_libraries(broadside_proto PUBLIC broadside::readers)

# What turns checked input into commands is never called, and the linker drops it with its needs.
set(checks auth/secret auth/token battle/effects/modifier_fields wire/client_input wire/directives
    wire/modifiers wire/orders)
list(TRANSFORM checks REPLACE ".+" "${PROJECT_SOURCE_DIR}/server/\\0.cpp")
broadside_part(checks SOURCES ${checks} PUBLIC broadside::proto OpenSSL::Crypto)
target_compile_options(broadside_checks PRIVATE -ffunction-sections)
target_link_options(broadside_checks INTERFACE LINKER:--gc-sections LINKER:-z,start-stop-gc)

# A recording is also simulated, so its fuzzer takes in the battle and all below it.
file(GLOB simulation ${PROJECT_SOURCE_DIR}/ballistics/*.cpp
     ${PROJECT_SOURCE_DIR}/ballistics/rulesets/*.cpp ${PROJECT_SOURCE_DIR}/armor_meshes/*.cpp
     ${PROJECT_SOURCE_DIR}/armor_meshes/openings/*.cpp
     ${PROJECT_SOURCE_DIR}/server/battle/*.cpp ${PROJECT_SOURCE_DIR}/server/battle/*/*.cpp)
add_subdirectory(${PROJECT_SOURCE_DIR}/server/journal/schema storage_schema)
target_link_libraries(broadside_storage_schema PUBLIC broadside::readers)
set(recordings disk/real_disk format/catalog_checks format/checks format/compression format/header
    format/match_state_delta format/records read/reader schema/codec version1/checkpoint
    version1/content version1/records)
list(TRANSFORM recordings REPLACE ".+" "${PROJECT_SOURCE_DIR}/server/journal/\\0.cpp")
broadside_part(recordings
  SOURCES ${simulation} ${recordings} ../support/fake_disk.cpp
  PUBLIC broadside::storage_schema embree hwy::hwy PkgConfig::sleef PkgConfig::xxhash
         PkgConfig::zstd)
target_compile_definitions(broadside_recordings PRIVATE BROADSIDE_VERSION="${PROJECT_VERSION}")

foreach(name ${fuzzers})
  add_executable(fuzz_${name} ${name}_fuzzer.cpp)
  target_link_libraries(fuzz_${name} PRIVATE broadside::readers)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer ${sanitizers})
endforeach()
foreach(name ${wire_fuzzers})
  target_link_libraries(fuzz_${name} PRIVATE broadside::checks)
endforeach()
target_sources(fuzz_compact PRIVATE ${PROJECT_SOURCE_DIR}/clients/cpp/compact_decoder.cpp)
target_link_libraries(fuzz_compact PRIVATE broadside::proto)
target_link_libraries(fuzz_recording PRIVATE broadside::recordings)

add_executable(write_seeds write_seeds.cpp)
target_include_directories(write_seeds PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(write_seeds PRIVATE fmt::fmt PkgConfig::zlib)
