# Built only by scripts/bench. docs/benchmarks.md gives the method.
find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)

# Unlike the tests, these are optimized as the product is.
get_directory_property(options COMPILE_OPTIONS)
list(REMOVE_ITEM options -O0)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

add_library(bench_stored_game STATIC EXCLUDE_FROM_ALL stored_game.cpp)
target_include_directories(bench_stored_game PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_stored_game PUBLIC adjutant_club adjutant_journal PkgConfig::ROCKSDB)

add_custom_target(benchmarks)

# Makes the program bench_<name> from <name>.cpp, with the product's allocator settings.
function(adjutant_benchmark name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${name}.cpp
                                                ${PROJECT_SOURCE_DIR}/cli/allocator.cpp)
  target_link_libraries(bench_${name} PRIVATE bench_stored_game ${ARGN})
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(benchmarks bench_${name})
endfunction()

adjutant_benchmark(bare_server adjutant_httplib nlohmann_json::nlohmann_json)
adjutant_benchmark(in_process benchmark::benchmark)
adjutant_benchmark(store)
