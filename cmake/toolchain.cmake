# How everything is compiled.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(BROADSIDE_CCACHE ccache)
  if(BROADSIDE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With a base directory, one checkout's objects serve another.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${BROADSIDE_CCACHE})
  endif()
endif()

# Most of a file's time goes to the headers of the standard library, Protobuf and GoogleTest, in the
# compiler and in clang-tidy alike. So private names must differ between the files of one part.
set(CMAKE_UNITY_BUILD ${BROADSIDE_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# For this project's own targets alone, so that one that fetches it sees only the installed headers.
include_directories(${PROJECT_SOURCE_DIR})

# __FILE__ is relative to the project's root, so that no program holds the path of its checkout.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(CMAKE_SYSROOT)
  add_compile_options(-fmacro-prefix-map=${CMAKE_SYSROOT}/=/) # Boost's errors name their headers.
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# The same bits on every CPU need arithmetic that is never reordered or fused, whatever flags a game
# that fetches this has. GCC's SLP vectorizer fuses multiplies and adds even under -ffp-contract=off.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno
                    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  # On ARM a char is unsigned by default, and on x86 it is signed.
  add_compile_options(-fsigned-char)
  # The kernels keep vectors in structs, which SVE's types cannot be in, so they use NEON.
  add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()

# So that the libraries can go into an engine's plug-in, with no loss of inlining.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(BROADSIDE_SANITIZE)
  add_compile_options(-fsanitize=${BROADSIDE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${BROADSIDE_SANITIZE})
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

set(BROADSIDE_WARNINGS -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
    -Wno-missing-field-initializers -Werror=switch $<$<BOOL:${BROADSIDE_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 12 reports faults that are not there inside std::string and std::variant.
  list(APPEND BROADSIDE_WARNINGS -Wno-restrict -Wno-maybe-uninitialized)
  # It takes the sources that a unity file includes for headers.
  list(APPEND BROADSIDE_WARNINGS -Wno-subobject-linkage)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    list(APPEND BROADSIDE_WARNINGS -Wno-psabi) # It would note each change to the ABI in GCC 10.
  endif()
  if(BROADSIDE_SANITIZE STREQUAL "thread")
    list(APPEND BROADSIDE_WARNINGS -Wno-tsan) # It would warn of each of Asio's fences.
  endif()
endif()
