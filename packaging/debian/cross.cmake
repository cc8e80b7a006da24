# CPack reads this when the packages are for another architecture, which dpkg-shlibdeps must know.
set(ENV{DEB_HOST_ARCH} ${CPACK_DEBIAN_PACKAGE_ARCHITECTURE})
