broadside_part(cli
  SOURCES
    bot_run.cpp
    bots.cpp
    check.cpp
    command_line.cpp
    demo.cpp
    export.cpp
    options.cpp
    output.cpp
    progress_bar.cpp
    replay.cpp
    result_poster.cpp
    run.cpp
    running_server.cpp
    save_shot.cpp
    serve.cpp
    server_setup.cpp
    shot.cpp
    state_dir.cpp
    svg.cpp
    sweep.cpp
    sweep_chart.cpp
    table.cpp
    table_chart.cpp
    text_table.cpp
    token.cpp
    tool_options.cpp
    viewer_files.cpp
  PRIVATE
    broadside::analysis
    broadside::host
    broadside::journal
    broadside::load_driver
    broadside::net
    broadside::ops
    broadside::wire
    CLI11::CLI11
    fmt::fmt
    OpenSSL::Crypto)

# The commands share their private names.
broadside_compile_alone(bots.cpp check.cpp demo.cpp export.cpp run.cpp serve.cpp shot.cpp sweep.cpp
                        table.cpp token.cpp)

# Parsing happens once, and unoptimized CLI11 compiles in a third of the time.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0
  COMPILE_DEFINITIONS BROADSIDE_VERSION="${PROJECT_VERSION}")

add_executable(broadside main.cpp)
target_compile_options(broadside PRIVATE ${BROADSIDE_WARNINGS})
target_link_libraries(broadside PRIVATE broadside::cli)
set_target_properties(broadside PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
broadside_bundle_content(${PROJECT_BINARY_DIR})
