find_package(benchmark REQUIRED)

add_library(limn_workbench OBJECT workbench.cpp)
target_link_libraries(limn_workbench PUBLIC limn::limn fmt::fmt)
target_compile_definitions(limn_workbench PUBLIC
  LIMN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LIMN_BINARY_DIR="${PROJECT_BINARY_DIR}")
# The time goes on the library, so these are built for a quick compile.
target_compile_options(limn_workbench PUBLIC -O1)

add_executable(empty_program peers/empty.cpp)
target_link_options(empty_program PRIVATE LINKER:--no-as-needed)

add_executable(limn_bench main.cpp command.cpp models.cpp motion.cpp scenes.cpp workshop.cpp)
target_link_libraries(limn_bench PRIVATE limn_workbench benchmark::benchmark)
add_dependencies(limn_bench limn_command empty_program)

add_executable(limn_race EXCLUDE_FROM_ALL race/chart.cpp race/entrants.cpp race/main.cpp)
target_include_directories(limn_race PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(limn_race PRIVATE limn_workbench)
add_dependencies(limn_race limn_command)

# Only the race builds the peers, and they get every advantage of this machine.
function(add_peer name)
  add_executable(peer_${name} EXCLUDE_FROM_ALL peers/${name}.cpp)
  target_compile_options(peer_${name} PRIVATE -march=native)
  target_link_libraries(peer_${name} PRIVATE glm::glm ${ARGN})
  add_dependencies(limn_race peer_${name})
endfunction()
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
add_peer(cairo PkgConfig::cairo)
add_peer(embree embree3 TBB::tbb)
add_peer(gl2ps gl2ps OSMesa GL)
add_peer(mesa OSMesa)
