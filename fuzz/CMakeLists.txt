pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)

add_executable(limn_fuzz fuzz.cpp)
target_include_directories(limn_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(limn_fuzz PRIVATE limn::limn fmt::fmt PkgConfig::minizip)
target_link_options(limn_fuzz PRIVATE -fsanitize=fuzzer)
