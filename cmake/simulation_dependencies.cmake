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
