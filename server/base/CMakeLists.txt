# Plain values and interfaces that the journal, the host and what drives them all share.
add_library(broadside_base INTERFACE)
add_library(broadside::base ALIAS broadside_base)
target_link_libraries(broadside_base INTERFACE broadside::battle)
