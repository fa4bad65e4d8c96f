cmake_minimum_required(VERSION 4.4)
project(limn VERSION 0.1.0 DESCRIPTION "3D vector graphics without a GPU" LANGUAGES CXX)

option(LIMN_BUILD_COMMAND "Build the command, and install and package limn" ${PROJECT_IS_TOP_LEVEL})
option(LIMN_BUILD_TESTS "Build the tests, examples and benchmarks" OFF)
option(LIMN_FUZZ "Build the fuzzer; the preset 'fuzz' has the flags that it needs" OFF)
option(LIMN_STEP "Read STEP models, through Open CASCADE" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 OR
   CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "limn needs GCC 16 or clang 22, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and looking for them reads each file twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)
else()
  # Another project's choice of warnings is for its own code.
  add_compile_options(-w)
endif()
include(cmake/precompile.cmake)

# What limn links is also listed in cmake/limn-config.cmake.
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(muparser REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(limn_linked REQUIRED IMPORTED_TARGET polyclipping pugixml yaml-0.1)
# Only the headers of these: they are loaded on first use.
pkg_check_modules(limn_loaded REQUIRED assimp cairo cgif fontconfig fribidi harfbuzz librsvg-2.0 minizip sdl2 stb)
# From the archive only the tessellator is linked, and OpenGL is not needed.
find_library(LIMN_GLU_LIBRARY NAMES libGLU.a GLU REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(limn STATIC ${library_sources})
add_library(limn::limn ALIAS limn)
target_compile_features(limn PUBLIC cxx_std_23)
target_include_directories(limn PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_include_directories(limn SYSTEM PRIVATE ${limn_loaded_INCLUDE_DIRS})
target_link_libraries(limn
  PUBLIC glm::glm
  PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> fmt::fmt
          muparser::muparser PkgConfig::limn_linked PNG::PNG TBB::tbb ZLIB::ZLIB ${LIMN_GLU_LIBRARY} ${CMAKE_DL_LIBS})
# Only Highway's assertions need its shared library, which takes milliseconds to load: see src/base/simd.hpp.
target_link_libraries(limn PRIVATE LINKER:--push-state,--as-needed hwy::hwy LINKER:--pop-state)
limn_precompile(limn <fmt/format.h> <glm/geometric.hpp> <glm/mat3x3.hpp> <glm/matrix.hpp>)
# In a build that is not optimised, fmt turns on -Og for itself. Once precompiled, that leaves __OPTIMIZE__ defined, and
# GCC's intrinsics then do not compile.
target_compile_options(limn PRIVATE "-DFMT_GCC_PRAGMA(pragma)=")
# Faces that share an edge must compute it alike, so the compiler may not fuse multiplications and additions.
target_compile_options(limn PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
# The kernels are written for vectors of 4 to 16 floats.
target_compile_definitions(limn PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SCALAR|HWY_EMU128|HWY_SSE4|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(limn PRIVATE -mssse3)
endif()

if(LIMN_STEP)
  find_package(OpenCASCADE QUIET COMPONENTS FoundationClasses ModelingData ModelingAlgorithms Visualization
                                            ApplicationFramework DataExchange)
  if(NOT OpenCASCADE_FOUND)
    message(FATAL_ERROR "STEP needs Open CASCADE: install the packages in packages.txt, or pass -DLIMN_STEP=OFF")
  endif()
  add_library(limn_step MODULE plugins/step.cpp)
  set_target_properties(limn_step PROPERTIES CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY lib/limn)
  target_include_directories(limn_step PRIVATE include src)
  target_include_directories(limn_step SYSTEM PRIVATE ${OpenCASCADE_INCLUDE_DIR})
  # Open CASCADE's iterators derive from std::iterator.
  target_compile_options(limn_step PRIVATE -Wno-deprecated-declarations)
  target_link_libraries(limn_step PRIVATE glm::glm TKMesh TKXDESTEP)
  add_dependencies(limn limn_step)
  # The plug-in is looked for on the library path of the program. CMake takes the first of these off it when it installs
  # the program, and leaves the second.
  target_link_directories(limn INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/lib/limn>)
  target_link_options(limn INTERFACE $<INSTALL_INTERFACE:LINKER:-rpath=$<INSTALL_PREFIX>/lib/limn>)
  install(TARGETS limn_step DESTINATION lib/limn COMPONENT runtime)
  set(step_plugin $<TARGET_FILE_NAME:limn_step>)
endif()
set_source_files_properties(src/read/step.cpp PROPERTIES COMPILE_DEFINITIONS LIMN_STEP_PLUGIN="${step_plugin}")

if(LIMN_BUILD_COMMAND OR LIMN_BUILD_TESTS)
  add_subdirectory(app)
  include(cmake/install.cmake)
  include(cmake/package.cmake)
endif()

if(LIMN_FUZZ)
  add_subdirectory(fuzz)
endif()

if(LIMN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
