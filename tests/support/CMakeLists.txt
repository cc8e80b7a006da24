broadside_part(test_support
  SOURCES fake_disk.cpp firing_range.cpp raw_socket.cpp scratch_dir.cpp shapes.cpp
  PUBLIC broadside::battle)
