# What broadside::client links to. The installed package reads this too. Each caller sets
# broadside_need to REQUIRED or QUIET.

set(broadside_packages OpenSSL Protobuf Threads)
find_package(OpenSSL 3 ${broadside_need})
find_package(Threads ${broadside_need})

# Protobuf 22 and later link to Abseil, which only Protobuf's own package file says. Debian's 3.21
# has no such file. It fails to load if the calling project has defined some of its targets.
if(TARGET protobuf::libprotobuf)
  set(Protobuf_FOUND TRUE)
else()
  find_package(Protobuf CONFIG QUIET)
  if(NOT Protobuf_FOUND)
    find_package(Protobuf MODULE ${broadside_need})
  endif()
endif()
