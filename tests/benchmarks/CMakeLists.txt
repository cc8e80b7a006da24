pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

# broadside_benchmark(NAME SOURCES files... LIBRARIES targets...)
#
# Builds the program bench_NAME beside `broadside`, so that it finds the bundled ships.
function(broadside_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 bench "" "" "SOURCES;LIBRARIES")
  add_executable(bench_${name} ${bench_SOURCES})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_compile_options(bench_${name} PRIVATE ${BROADSIDE_WARNINGS})
  target_link_libraries(bench_${name} PRIVATE ${bench_LIBRARIES} broadside::content fmt::fmt)
endfunction()

broadside_part(scenes
  SOURCES tick/broadside.cpp tick/scene.cpp tick/trial.cpp
  PUBLIC broadside::content fmt::fmt)

broadside_benchmark(tick
  SOURCES tick/bullet.cpp tick/embree.cpp tick/peers.cpp tick/tuned.cpp
  LIBRARIES broadside::scenes embree PkgConfig::bullet)
broadside_benchmark(scale SOURCES tick/scale.cpp LIBRARIES broadside::scenes)
broadside_benchmark(whole SOURCES tick/whole.cpp LIBRARIES broadside::scenes)
broadside_benchmark(tables
  SOURCES tables/euler.cpp tables/tables.cpp
  LIBRARIES broadside::analysis hwy::hwy)
broadside_compile_alone(tables/euler.cpp)
broadside_benchmark(ships SOURCES ships.cpp)
broadside_benchmark(matches
  SOURCES matches.cpp
  LIBRARIES broadside::host broadside::net broadside::ops)
broadside_benchmark(recovery
  SOURCES recovery.cpp ../server/journal/scripted_match.cpp ../support/scratch_dir.cpp
  LIBRARIES broadside::journal)
broadside_benchmark(bare_loop SOURCES program/bare_loop.cpp LIBRARIES broadside::ops Boost::headers)
