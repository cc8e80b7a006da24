broadside_test(net SOURCES net_test.cpp LIBRARIES broadside::net)
