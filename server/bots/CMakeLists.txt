# Captains know no sockets, so that a host can seat them too.
broadside_part(captains
  SOURCES captain.cpp chart.cpp gunner.cpp lookout.cpp marksman.cpp pilot.cpp search.cpp tactics.cpp
  PUBLIC broadside::ballistics broadside::proto)
