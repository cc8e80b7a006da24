broadside_test(client
  SOURCES arc_test.cpp client_test.cpp compact_decoder_test.cpp
  LIBRARIES broadside::client)
target_compile_definitions(client_tests PRIVATE
  BROADSIDE_TRANSCRIPTS="${PROJECT_SOURCE_DIR}/tests/conformance")
