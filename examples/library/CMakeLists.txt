cmake_minimum_required(VERSION 3.25)
project(broadside_examples CXX)

if(BROADSIDE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(broadside GIT_REPOSITORY ${BROADSIDE_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(broadside)
else()
  find_package(broadside 1.0 REQUIRED)
endif()

add_executable(shot shot.cpp)
target_link_libraries(shot PRIVATE broadside::simulation)

add_executable(player player.cpp)
target_link_libraries(player PRIVATE broadside::client)
