broadside_part(load_driver
  SOURCES ai_bot.cpp bot.cpp driver.cpp mouse.cpp pacer.cpp replay.cpp report.cpp script.cpp
  PUBLIC broadside::client
  PRIVATE broadside::bots broadside::journal fmt::fmt)
