broadside_test(auth SOURCES token_test.cpp LIBRARIES broadside::auth)
target_compile_definitions(auth_tests PRIVATE BROADSIDE_PYTHON="${BROADSIDE_PYTHON}")
