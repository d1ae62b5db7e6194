# Built only by the fuzz preset: see scripts/fuzz. Other builds just know how to compile the
# sources, which is what clang-tidy needs.
option(ADJUTANT_FUZZ "Link the fuzzers with libFuzzer" OFF)

if(ADJUTANT_FUZZ)
  add_compile_options(-O1)  # unlike other tests
endif()

add_library(fuzz_support STATIC EXCLUDE_FROM_ALL improviser.cpp promises.cpp samples.cpp target.cpp)
target_include_directories(fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_support PUBLIC adjutant_club adjutant_journal adjutant_encoding)

# Makes the program fuzz_<name> from <name>.cpp.
function(adjutant_fuzzer name)
  if(ADJUTANT_FUZZ)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                  ${PROJECT_BINARY_DIR}/tests)
  else()
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support ${ARGN})
endfunction()

adjutant_fuzzer(notation)
adjutant_fuzzer(csv)
adjutant_fuzzer(archive)
adjutant_fuzzer(pack)
adjutant_fuzzer(roster adjutant_lists)

# Of the API it needs only the readers. The rest would double the time to build.
adjutant_fuzzer(action adjutant_http)
target_sources(fuzz_action PRIVATE ${PROJECT_SOURCE_DIR}/api/json/body.cpp)
target_include_directories(fuzz_action PRIVATE ${PROJECT_BINARY_DIR}/include/api)
