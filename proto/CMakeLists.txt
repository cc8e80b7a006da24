set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(schema ${CMAKE_CURRENT_SOURCE_DIR}/broadside/v1/broadside.proto)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/broadside/v1/broadside.pb.cc ${generated}/broadside/v1/broadside.pb.h
  COMMAND protobuf::protoc --proto_path=${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${generated} ${schema}
  DEPENDS ${schema} protobuf::protoc
  COMMENT "Generating C++ from broadside.proto")

broadside_part(proto
  SOURCES framing.cpp ${generated}/broadside/v1/broadside.pb.cc
  PUBLIC protobuf::libprotobuf)

# Generated code is not held to our warnings.
target_include_directories(broadside_proto SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
set_source_files_properties(${generated}/broadside/v1/broadside.pb.cc PROPERTIES COMPILE_OPTIONS -w)

# Some generators fail on what the comments hold, such as apostrophes.
set(bare_schema ${generated}/broadside/v1/no_comments/broadside.proto)
add_custom_command(
  OUTPUT ${bare_schema}
  COMMAND ${CMAKE_COMMAND} -Dinput=${schema} -Doutput=${bare_schema}
          -P ${PROJECT_SOURCE_DIR}/cmake/strip_comments.cmake
  DEPENDS ${schema} ${PROJECT_SOURCE_DIR}/cmake/strip_comments.cmake
  COMMENT "Copying broadside.proto without its comments")
add_custom_target(broadside_bare_schema DEPENDS ${bare_schema})
add_dependencies(broadside_proto broadside_bare_schema)
