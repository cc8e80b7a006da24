cmake_minimum_required(VERSION 3.25)
project(broadside_c_example C)

find_package(broadside 1.0 REQUIRED COMPONENTS c)
add_executable(shot shot.c)
set_target_properties(shot PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(shot PRIVATE broadside::c)
