set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(schema ${CMAKE_CURRENT_SOURCE_DIR}/storage.proto)
file(MAKE_DIRECTORY ${generated})
add_custom_command(
  OUTPUT ${generated}/storage.pb.cc ${generated}/storage.pb.h
  COMMAND protobuf::protoc --proto_path=${CMAKE_CURRENT_SOURCE_DIR} --cpp_out=${generated} ${schema}
  DEPENDS ${schema} protobuf::protoc
  COMMENT "Generating C++ from storage.proto")

broadside_part(storage_schema SOURCES ${generated}/storage.pb.cc PUBLIC protobuf::libprotobuf)

# Generated code is not held to our warnings.
target_include_directories(broadside_storage_schema SYSTEM PUBLIC ${generated})
set_source_files_properties(${generated}/storage.pb.cc PROPERTIES COMPILE_OPTIONS -w)
