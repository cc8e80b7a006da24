broadside_test(proto SOURCES proto_test.cpp LIBRARIES broadside::proto)
target_compile_definitions(proto_tests PRIVATE
  BROADSIDE_SCHEMA="${PROJECT_SOURCE_DIR}/proto/broadside/v1/broadside.proto")
