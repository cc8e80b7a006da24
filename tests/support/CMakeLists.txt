broadside_part(test_support SOURCES scratch_dir.cpp)
