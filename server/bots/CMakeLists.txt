# Bots know no sockets, so that a host can seat them too.
broadside_part(bots
  SOURCES
    aim_solver.cpp bot_controller.cpp captain.cpp chart.cpp consumables.cpp evasion.cpp gunner.cpp
    mount.cpp navigator.cpp perception.cpp search.cpp stealth.cpp tactics.cpp torpedo_launcher.cpp
    zone_assignment.cpp
  PUBLIC broadside::ballistics broadside::proto)
