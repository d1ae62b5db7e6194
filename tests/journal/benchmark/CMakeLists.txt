# Built only when asked for. docs/storage.md says how to run it.
add_executable(journal_benchmark EXCLUDE_FROM_ALL main.cpp)
target_compile_options(journal_benchmark PRIVATE -O2)
target_link_libraries(journal_benchmark PRIVATE adjutant_journal PkgConfig::ROCKSDB)
set_target_properties(journal_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                   ${PROJECT_BINARY_DIR}/tests)
