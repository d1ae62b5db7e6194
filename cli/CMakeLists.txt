find_package(CLI11 REQUIRED)

adjutant_layer(cli)
target_link_libraries(adjutant_cli PUBLIC adjutant_api PRIVATE adjutant_engine adjutant_journal CLI11::CLI11)
target_compile_definitions(adjutant_cli PRIVATE ADJUTANT_VERSION="${PROJECT_VERSION}")

# The battles that `adjutant demo` serves, as C++ string literals.
foreach(name dispute club-night)
  set(battle ${PROJECT_SOURCE_DIR}/examples/fife-and-drum-${name}.battle)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${battle})
  file(READ ${battle} text)
  file(CONFIGURE OUTPUT demo/${name}.inc CONTENT "R\"battle(@text@)battle\"\n" @ONLY)
endforeach()
target_include_directories(adjutant_cli SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(adjutant_cli PRIVATE -Wno-overlength-strings)

# main() is in the library with the rest.
add_executable(adjutant $<TARGET_OBJECTS:adjutant_cli>)
target_link_libraries(adjutant PRIVATE adjutant_api adjutant_engine)
set_target_properties(adjutant PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
