find_package(benchmark REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(limn_bench ${bench_sources})
target_link_libraries(limn_bench PRIVATE limn::limn benchmark::benchmark)
target_compile_definitions(limn_bench PRIVATE LIMN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
