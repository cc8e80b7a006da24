broadside_part(load_driver
  SOURCES bot.cpp captain.cpp driver.cpp replay.cpp report.cpp script.cpp
  PUBLIC broadside::client
  PRIVATE broadside::captains broadside::journal fmt::fmt)
