broadside_part(cli
  SOURCES
    bot_run.cpp command_line.cpp options.cpp roster.cpp tool_options.cpp
    commands/bots.cpp commands/check.cpp commands/demo.cpp commands/export.cpp commands/replay.cpp
    commands/run.cpp commands/serve.cpp commands/shot.cpp commands/sweep.cpp commands/table.cpp
    commands/token.cpp commands/duel.cpp commands/compare.cpp
    output/output.cpp output/progress_bar.cpp output/save_shot.cpp output/shot_json.cpp
    output/compare_chart.cpp output/compare_table.cpp output/heat_map.cpp output/svg.cpp
    output/sweep_chart.cpp output/table_chart.cpp output/text_table.cpp output/torpedo_report.cpp
    serving/file_watcher.cpp
    serving/result_poster.cpp serving/running_server.cpp serving/server_setup.cpp
    serving/socket_load_monitor.cpp serving/state_dir.cpp serving/viewer_files.cpp
  PRIVATE
    broadside::analysis
    broadside::auth
    broadside::duel
    broadside::hit_feed
    broadside::host
    broadside::journal
    broadside::load_driver
    broadside::net
    broadside::ops
    broadside::wire
    CLI11::CLI11
    fmt::fmt
    nlohmann_json::nlohmann_json
    OpenSSL::Crypto)

# The commands share their private names.
broadside_compile_alone(
  commands/bots.cpp commands/check.cpp commands/demo.cpp commands/export.cpp commands/run.cpp
  commands/serve.cpp commands/shot.cpp commands/sweep.cpp commands/table.cpp commands/token.cpp
  commands/duel.cpp commands/compare.cpp)

# Parsing happens once, and unoptimized CLI11 compiles in a third of the time.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")

add_executable(broadside main.cpp)
target_compile_options(broadside PRIVATE ${BROADSIDE_WARNINGS})
target_link_libraries(broadside PRIVATE broadside::cli)
set_target_properties(broadside PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
broadside_bundle_content(${PROJECT_BINARY_DIR})
