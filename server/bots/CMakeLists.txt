# Bots know no sockets, so that a host can seat them too.
broadside_part(bots
  SOURCES
    bot_controller.cpp
    perception/chart.cpp perception/perception.cpp
    tactics/captain.cpp tactics/consumables.cpp tactics/search.cpp tactics/stealth.cpp
    tactics/tactics.cpp tactics/zone_assignment.cpp
    steering/evasion.cpp steering/navigator.cpp
    weapons/aim_solver.cpp weapons/gunner.cpp weapons/mount.cpp weapons/torpedo_launcher.cpp
  PUBLIC broadside::ballistics broadside::proto)
