broadside_part(test_support SOURCES raw_socket.cpp scratch_dir.cpp)
