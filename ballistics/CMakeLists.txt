file(GLOB rulesets CONFIGURE_DEPENDS rulesets/*.cpp)

broadside_part(ballistics
  SOURCES aiming.cpp air.cpp arc.cpp constants.cpp dispersion.cpp drag_tables.cpp
          flight.cpp math.cpp plate.cpp random.cpp rules.cpp shell_model.cpp trajectory.cpp
          water.cpp ${rulesets}
  PUBLIC broadside::common
  PRIVATE hwy::hwy PkgConfig::sleef)

# Highway includes flight.cpp once for each instruction set. The rulesets reuse private names.
file(GLOB rulesets rulesets/*.cpp)
broadside_compile_alone(flight.cpp ${rulesets})
