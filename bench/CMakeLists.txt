find_package(benchmark REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(limn_bench ${bench_sources})
target_link_libraries(limn_bench PRIVATE limn::limn benchmark::benchmark fmt::fmt)
target_compile_definitions(limn_bench PRIVATE LIMN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LIMN_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(limn_bench limn_command)
