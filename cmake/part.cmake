# broadside_part(NAME SOURCES files... [PUBLIC targets...] [PRIVATE targets...])
#
# One part of the project, as the static library broadside::NAME. Its headers are included by their
# path from the project's root, and the installed ones as broadside/NAME.hpp.
function(broadside_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(broadside_${name} STATIC ${part_SOURCES})
  add_library(broadside::${name} ALIAS broadside_${name})
  set_target_properties(broadside_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(broadside_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_compile_features(broadside_${name} PUBLIC cxx_std_20)
  target_compile_options(broadside_${name} PRIVATE ${BROADSIDE_WARNINGS})
  target_link_libraries(broadside_${name} PUBLIC ${part_PUBLIC} PRIVATE ${part_PRIVATE})
endfunction()

# broadside_compile_alone(files...)
#
# Keeps these out of their part's unity file.
function(broadside_compile_alone)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
