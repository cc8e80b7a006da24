# Bots know no sockets, so that a host can seat them too.
broadside_part(bots
  SOURCES
    aim_solver.cpp bot_controller.cpp chart.cpp gunner.cpp navigator.cpp perception.cpp search.cpp
    tactics.cpp
  PUBLIC broadside::ballistics broadside::proto)
