pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)

# It sits beside the program, where the bundled ships are found.
add_executable(bench_tick tick/main.cpp tick/scene.cpp tick/broadside.cpp tick/bullet.cpp tick/embree.cpp)
set_target_properties(bench_tick PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(bench_tick PRIVATE ${BROADSIDE_WARNINGS})
target_link_libraries(bench_tick PRIVATE broadside::content embree fmt::fmt PkgConfig::bullet)

add_executable(bench_ships ships.cpp)
set_target_properties(bench_ships PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(bench_ships PRIVATE ${BROADSIDE_WARNINGS})
target_link_libraries(bench_ships PRIVATE broadside::content fmt::fmt)

add_executable(bench_recovery recovery.cpp ../server/journal/skirmish.cpp ../support/scratch_dir.cpp)
set_target_properties(bench_recovery PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(bench_recovery PRIVATE ${BROADSIDE_WARNINGS})
target_link_libraries(bench_recovery PRIVATE broadside::content broadside::journal fmt::fmt)
