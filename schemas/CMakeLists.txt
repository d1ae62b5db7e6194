# Found through pkg-config, because Debian's CMake package for it needs a C compiler too.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CAPNP REQUIRED IMPORTED_TARGET GLOBAL capnp)
find_program(CAPNP_COMPILER capnp REQUIRED)

# The generated headers are included as "schemas/<name>.capnp.h".
set(include_root ${PROJECT_BINARY_DIR}/include/schemas)
file(MAKE_DIRECTORY ${include_root}/schemas)
file(GLOB schemas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.capnp)
foreach(schema ${schemas})
  set(generated ${include_root}/schemas/${schema})
  add_custom_command(OUTPUT ${generated}.c++ ${generated}.h
                     COMMAND ${CAPNP_COMPILER} compile --output=c++:${include_root}/schemas ${schema}
                     DEPENDS ${schema} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  list(APPEND sources ${generated}.c++)
endforeach()

add_library(adjutant_schemas STATIC ${sources})
target_include_directories(adjutant_schemas SYSTEM PUBLIC ${include_root})
target_link_libraries(adjutant_schemas PUBLIC PkgConfig::CAPNP)
