broadside_test(client SOURCES client_test.cpp LIBRARIES broadside::client)
