cmake_minimum_required(VERSION 3.25)
project(limn VERSION 0.1.0 DESCRIPTION "3D vector graphics without a GPU" LANGUAGES CXX)

option(LIMN_BUILD_TESTS "Build the tests, examples and benchmarks" OFF)
option(LIMN_STEP "Read STEP models, through Open CASCADE" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow)

find_package(CLI11 REQUIRED)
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
pkg_check_modules(artwork REQUIRED IMPORTED_TARGET polyclipping pugixml)
# Only the headers of these: they are loaded on first use.
pkg_check_modules(loaded REQUIRED assimp cairo cgif fontconfig fribidi harfbuzz librsvg-2.0 minizip sdl2 stb)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
# From the archive only the tessellator is linked, and OpenGL is not needed.
find_library(GLU_LIBRARY NAMES libGLU.a GLU REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(limn STATIC ${library_sources})
add_library(limn::limn ALIAS limn)
target_compile_features(limn PUBLIC cxx_std_20)
target_include_directories(limn PUBLIC include PRIVATE src)
target_include_directories(limn SYSTEM PRIVATE ${loaded_INCLUDE_DIRS})
target_link_libraries(limn
  PUBLIC glm::glm
  PRIVATE FastFloat::fast_float fmt::fmt hwy::hwy muparser::muparser nlohmann_json::nlohmann_json PkgConfig::artwork
          PkgConfig::yaml PNG::PNG TBB::tbb ${GLU_LIBRARY} ${CMAKE_DL_LIBS})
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
  target_link_libraries(limn_step PRIVATE glm::glm TKMesh TKXDESTEP)
  add_dependencies(limn limn_step)
  # CMake puts these on the library path of every program that links limn, which is where the plug-in is looked for.
  target_link_directories(limn INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/lib/limn> $<INSTALL_INTERFACE:lib/limn>)
  set(step_plugin $<TARGET_FILE_NAME:limn_step>)
endif()
set_source_files_properties(src/read/step.cpp PROPERTIES COMPILE_DEFINITIONS LIMN_STEP_PLUGIN="${step_plugin}")

file(GLOB command_sources CONFIGURE_DEPENDS app/*.cpp)
add_executable(limn_command ${command_sources})
set_target_properties(limn_command PROPERTIES OUTPUT_NAME limn)
target_compile_definitions(limn_command PRIVATE LIMN_VERSION="${PROJECT_VERSION}")
target_link_libraries(limn_command PRIVATE limn::limn CLI11::CLI11 fmt::fmt)

if(LIMN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(bench)
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
