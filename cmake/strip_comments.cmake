# cmake -Dinput=FILE -Doutput=FILE -P strip_comments.cmake
#
# Copies a schema without its // comments. None of its strings may hold two slashes in a row.

file(READ "${input}" text)
string(REGEX REPLACE "\n *//[^\n]*" "" text "\n${text}")
string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
string(REGEX REPLACE "\n\n+" "\n\n" text "${text}")
string(STRIP "${text}" text)
file(WRITE "${output}" "${text}\n")
