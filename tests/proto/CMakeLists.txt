broadside_test(proto SOURCES proto_test.cpp LIBRARIES broadside::proto)
target_compile_definitions(proto_tests PRIVATE
  BROADSIDE_SCHEMA="${PROJECT_SOURCE_DIR}/proto/broadside/v1/broadside.proto")

add_test(NAME Schema.WithoutComments
         COMMAND ${BROADSIDE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/no_comments_test.py
                 $<TARGET_FILE:protobuf::protoc> ${PROJECT_SOURCE_DIR}/proto/broadside/v1
                 ${PROJECT_BINARY_DIR}/proto/generated/broadside/v1/no_comments)
