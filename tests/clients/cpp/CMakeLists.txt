broadside_test(client SOURCES arc_test.cpp client_test.cpp LIBRARIES broadside::client)
