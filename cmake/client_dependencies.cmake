# What broadside::client links to. The installed package reads this too. Each caller sets
# broadside_need to REQUIRED or QUIET.

set(broadside_packages OpenSSL Protobuf Threads)
find_package(OpenSSL 3 ${broadside_need})
find_package(Protobuf ${broadside_need})
find_package(Threads ${broadside_need})
