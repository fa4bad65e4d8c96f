find_package(GTest REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_library(limn_test_cases OBJECT ${test_sources})
target_include_directories(limn_test_cases PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(limn_test_cases PRIVATE -O1)
target_compile_definitions(limn_test_cases PRIVATE
  LIMN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LIMN_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(limn_test_cases PUBLIC limn::limn fmt::fmt GTest::gmock_main hwy::hwy PkgConfig::stb)
limn_precompile(limn_test_cases <filesystem> <fmt/core.h> <glm/geometric.hpp> <gmock/gmock.h>)

# Apart from its objects, so that they and their precompiled header need not wait for the command.
add_executable(limn_tests)
target_link_libraries(limn_tests PRIVATE limn_test_cases)
add_dependencies(limn_tests limn_command limn_manual)

# A project that a test builds must have the library's compiler and sanitizers.
set_source_files_properties(manual_test.cpp PROPERTIES COMPILE_DEFINITIONS
  "LIMN_TOOLCHAIN=\"CXX='${CMAKE_CXX_COMPILER}' CXXFLAGS='${CMAKE_CXX_FLAGS}'\"")

include(GoogleTest)
gtest_discover_tests(limn_tests)

# Debian's own Python has Debian's modules.
add_test(NAME Schema COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py)
# It is the longest test, so it goes first.
set_tests_properties(Schema PROPERTIES COST 100 ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})
add_test(NAME Source COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/source_test.py)
