# It links to the messages too, as a C++ host would.
broadside_test(c_interface SOURCES c_interface_test.cpp LIBRARIES broadside::c broadside::proto)
