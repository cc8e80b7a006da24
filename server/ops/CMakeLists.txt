broadside_part(ops
  SOURCES config.cpp console_log.cpp process.cpp
  PUBLIC broadside::content
  PRIVATE fmt::fmt spdlog::spdlog Threads::Threads)
