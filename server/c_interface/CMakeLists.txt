# Protobuf ends a program that registers one schema twice, as a host with its own copy of the messages
# would. So this library registers them under other names, and hides their symbols.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(schema ${PROJECT_SOURCE_DIR}/proto/broadside/v1/broadside.proto)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
file(READ ${schema} text)
string(REPLACE "package broadside.v1;" "package libbroadside.v1;" text "${text}")
file(CONFIGURE OUTPUT ${generated}/libbroadside.proto CONTENT "@text@" @ONLY)
add_custom_command(
  OUTPUT ${generated}/libbroadside.pb.cc ${generated}/libbroadside.pb.h
  COMMAND protobuf::protoc --proto_path=${generated} --cpp_out=${generated} libbroadside.proto
  DEPENDS ${generated}/libbroadside.proto protobuf::protoc)
set_source_files_properties(${generated}/libbroadside.pb.cc PROPERTIES
  COMPILE_OPTIONS -w COMPILE_DEFINITIONS libbroadside=broadside)
broadside_compile_alone(${generated}/libbroadside.pb.cc)

# It has all of broadside::proto among its own sources, so the linker takes nothing from that.
add_library(broadside_c SHARED
  c_interface.cpp message_battle.cpp ${generated}/libbroadside.pb.cc ../../proto/framing.cpp)
add_library(broadside::c ALIAS broadside_c)
target_compile_options(broadside_c PRIVATE ${BROADSIDE_WARNINGS})
target_compile_definitions(broadside_c PRIVATE BROADSIDE_VERSION="${PROJECT_VERSION}")
target_include_directories(broadside_c PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(broadside_c PRIVATE
  broadside::cli broadside::content broadside::host broadside::journal broadside::simulation
  broadside::wire fmt::fmt)
target_link_options(broadside_c PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--as-needed)
set_target_properties(broadside_c PROPERTIES
  OUTPUT_NAME broadside EXPORT_NAME c LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map INSTALL_RPATH_USE_LINK_PATH ON)
