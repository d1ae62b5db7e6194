foreach(layer encoding http json game)
  add_subdirectory(${layer})
endforeach()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)

adjutant_layer(api)
target_link_libraries(adjutant_api PUBLIC adjutant_game_routes adjutant_transport adjutant_club adjutant_lists
                      PRIVATE adjutant_web PkgConfig::LIBZIP)

# The fragments of the OpenAPI document, as a list of string literals for openapi.cpp.
file(GLOB fragments CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/schemas/openapi/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${fragments})
foreach(fragment ${fragments})
  file(READ ${fragment} text)
  string(APPEND literals "R\"fragment(${text})fragment\",\n")
endforeach()
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(CONFIGURE OUTPUT ${generated}/openapi_fragments.inc CONTENT "@literals@" @ONLY)
target_include_directories(adjutant_api PRIVATE ${generated})
target_compile_definitions(adjutant_api PRIVATE ADJUTANT_VERSION="${PROJECT_VERSION}")
