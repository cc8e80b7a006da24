# What is installed, in four components: program, library, development, and service, which only the .deb has.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

# The program looks for share/broadside beside its own directory, so neither name can be changed.
install(TARGETS broadside DESTINATION bin)
install(TARGETS broadside_c EXPORT c_targets COMPONENT library)
set_target_properties(broadside PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
foreach(folder fleet/ships fleet/shells seas/maps)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/armor_meshes/${folder} DESTINATION share/broadside)
endforeach()
set(viewer ${PROJECT_BINARY_DIR}/share/broadside/viewer)
install(DIRECTORY ${viewer} DESTINATION share/broadside OPTIONAL)
install(CODE "if(NOT EXISTS \"${viewer}\")
  message(WARNING \"The viewer is left out. To have it, run scripts/viewer and install again.\")
endif()")
install(FILES ../LICENSE ../README.md TYPE DOC)
install(DIRECTORY ../docs ../examples TYPE DOC)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)

# Of these targets, only broadside::simulation, broadside::client and broadside::c are for others to name.
set(simulation_parts common ballistics armor_meshes battle content simulation)
set(client_parts proto client)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/broadside)
foreach(library simulation client)
  list(TRANSFORM ${library}_parts PREPEND broadside_)
  install(TARGETS ${${library}_parts} EXPORT ${library}_targets)
  install(EXPORT ${library}_targets NAMESPACE broadside:: DESTINATION ${package_dir})
  install(FILES ../cmake/${library}_dependencies.cmake DESTINATION ${package_dir})
endforeach()
install(EXPORT c_targets NAMESPACE broadside:: DESTINATION ${package_dir})
write_basic_package_version_file(broadside-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES broadside-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/broadside-config-version.cmake
        DESTINATION ${package_dir})
install(DIRECTORY ../include/broadside DESTINATION include)
install(FILES ../proto/broadside/v1/broadside.proto
              ${PROJECT_BINARY_DIR}/proto/generated/broadside/v1/broadside.pb.h
        DESTINATION include/broadside/v1)
install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/generated/broadside/v1/no_comments
        DESTINATION include/broadside/v1)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME service)

install(FILES debian/broadside.service DESTINATION /lib/systemd/system EXCLUDE_FROM_ALL)
install(FILES debian/server.toml DESTINATION /etc/broadside EXCLUDE_FROM_ALL)
install(CODE "if(NOT EXISTS \"${viewer}\")
  message(FATAL_ERROR \"A package must have the viewer. Run scripts/viewer first.\")
endif()" EXCLUDE_FROM_ALL)

include(debian/packages.cmake)
