# Captains know no sockets, so that a host can seat them too.
broadside_part(captains
  SOURCES captain.cpp chart.cpp gunner.cpp lookout.cpp marksman.cpp pilot.cpp search.cpp tactics.cpp
  PUBLIC broadside::ballistics broadside::proto)

broadside_part(load_driver
  SOURCES
    load_bot.cpp load_captain.cpp load_driver.cpp load_replay.cpp load_report.cpp load_script.cpp
  PUBLIC broadside::client
  PRIVATE broadside::captains broadside::journal fmt::fmt)
