find_package(CLI11 REQUIRED)

file(GLOB subcommand_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER subcommand_sources EXCLUDE REGEX "/main\\.cpp$")
add_library(limn_subcommands OBJECT ${subcommand_sources})
target_compile_definitions(limn_subcommands PUBLIC LIMN_VERSION="${PROJECT_VERSION}")
# The time goes on the library, so the command is built for a quick compile.
target_compile_options(limn_subcommands PUBLIC $<$<CONFIG:Release>:-O1>)
target_link_libraries(limn_subcommands PUBLIC limn::limn fmt::fmt)
limn_precompile(limn_subcommands <filesystem> <fmt/format.h>)

add_executable(limn_command main.cpp)
set_target_properties(limn_command PROPERTIES OUTPUT_NAME limn RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The first folder has the plug-in where it is built; for the second see cmake/debian-layout.cmake. A path that CMake is
# to change on installing would end in an empty entry, by which a library in the current folder would be loaded.
set_target_properties(limn_command PROPERTIES INSTALL_RPATH "$ORIGIN/lib/limn;$ORIGIN/../lib/limn/runtime"
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
target_link_libraries(limn_command PRIVATE limn_subcommands CLI11::CLI11)

# The man page and the shells' completions are written from the tables that the command parses by.
file(GLOB manual_sources CONFIGURE_DEPENDS manual/*.cpp)
add_executable(limn_write_manual ${manual_sources})
target_link_libraries(limn_write_manual PRIVATE limn_subcommands)
set(manual limn.1 limn.bash _limn limn.fish)
add_custom_command(OUTPUT ${manual} COMMAND limn_write_manual DEPENDS limn_write_manual)
add_custom_target(limn_manual ALL DEPENDS ${manual})
