# Debian packages: limn has the command and the plug-in, and liblimn-dev the library.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The limn authors" CACHE STRING "The Maintainer field of the packages")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
set(CPACK_STRIP_FILES ON)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6 OUTPUT_VARIABLE CPACK_LIMN_RUNTIME
                OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME limn)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION
    "limn draws scenes and 3D models as crisp 2D art: as pictures, vector files,\nmovies and plots, or in a window.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps sees only what is linked. These are loaded on first use, and text needs some font.
string(JOIN ", " CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS
  libassimp5 libcairo2 libcgif0 libfontconfig1 libfribidi0 libharfbuzz0b libminizip1 librsvg2-2 libsdl2-2.0-0 libstb0
  fonts-dejavu-core)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_RECOMMENDS ffmpeg)

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME liblimn-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The static C++23 library, its headers and its CMake package.")
string(JOIN ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
  "limn (= ${PROJECT_VERSION})" libfmt-dev libglm-dev libglu1-mesa-dev libhwy-dev libmuparser-dev libpng-dev
  libpolyclipping-dev libpugixml-dev libtbb-dev libyaml-dev pkg-config)

include(CPack)
