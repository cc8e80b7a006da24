# Captains know no sockets, so that a host can seat them too.
broadside_part(captains
  SOURCES captain.cpp chart.cpp gunner.cpp lookout.cpp marksman.cpp pilot.cpp search.cpp tactics.cpp
  PUBLIC broadside::ballistics broadside::proto)

broadside_part(load_driver
  SOURCES load_driver.cpp load_report.cpp
  PUBLIC broadside::client
  PRIVATE broadside::captains fmt::fmt)
