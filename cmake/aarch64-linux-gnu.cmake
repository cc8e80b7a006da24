# A toolchain file, to build for Linux on ARM64 with Debian's cross compiler. BROADSIDE_ARM_SYSROOT,
# as a CMake variable or in the environment, is the tree with the ARM64 libraries that
# scripts/tools/arm makes.

if(NOT BROADSIDE_ARM_SYSROOT)
  set(BROADSIDE_ARM_SYSROOT "$ENV{BROADSIDE_ARM_SYSROOT}" CACHE PATH "The ARM64 libraries" FORCE)
endif()
if(NOT IS_DIRECTORY "${BROADSIDE_ARM_SYSROOT}/usr/lib/aarch64-linux-gnu")
  message(FATAL_ERROR "BROADSIDE_ARM_SYSROOT must name a tree with the ARM64 libraries. "
                      "scripts/tools/arm makes one and prints its path.")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES BROADSIDE_ARM_SYSROOT)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_SYSROOT ${BROADSIDE_ARM_SYSROOT})
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L ${CMAKE_SYSROOT})

# Programs, such as protoc, are the host's. All else comes from the sysroot.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR}
    ${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig)
