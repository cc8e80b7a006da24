broadside_test(hit_feed SOURCES hit_feed_test.cpp LIBRARIES broadside::hit_feed)
