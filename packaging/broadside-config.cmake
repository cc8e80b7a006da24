# find_package(broadside) gives broadside::simulation and broadside::client. With COMPONENTS
# simulation or client, it gives that one, and needs only that one's dependencies.

if(NOT broadside_FIND_COMPONENTS)
  set(broadside_FIND_COMPONENTS simulation client)
endif()
foreach(broadside_library ${broadside_FIND_COMPONENTS})
  if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/${broadside_library}_targets.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/${broadside_library}_dependencies.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/${broadside_library}_targets.cmake")
    set(broadside_${broadside_library}_FOUND TRUE)
  elseif(broadside_FIND_REQUIRED_${broadside_library})
    set(broadside_FOUND FALSE)
    set(broadside_NOT_FOUND_MESSAGE
        "There is no component ${broadside_library}; ask for simulation or client.")
  endif()
endforeach()
