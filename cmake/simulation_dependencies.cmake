# What broadside::simulation links to. The installed package reads this too. Each caller sets
# broadside_need to REQUIRED or QUIET.

set(broadside_packages embree fmt hwy nlohmann_json tomlplusplus)
foreach(broadside_package ${broadside_packages})
  find_package(${broadside_package} CONFIG ${broadside_need})
endforeach()

find_package(PkgConfig ${broadside_need})
foreach(broadside_module assimp sleef tinygltf libutf8proc libxxhash zlib)
  string(REGEX REPLACE "^lib" "" broadside_package ${broadside_module})
  list(APPEND broadside_packages ${broadside_package})
  if(PkgConfig_FOUND)
    pkg_check_modules(${broadside_package} ${broadside_need} IMPORTED_TARGET ${broadside_module})
  endif()
endforeach()

# libcsv has neither a CMake package nor a pkg-config file.
list(APPEND broadside_packages csv)
find_library(BROADSIDE_CSV_LIBRARY csv)
set(csv_FOUND ${BROADSIDE_CSV_LIBRARY})
if(NOT csv_FOUND AND broadside_need STREQUAL "REQUIRED")
  message(FATAL_ERROR "libcsv was not found. Debian has it in libcsv-dev.")
endif()
