find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)

adjutant_layer(lists)
target_link_libraries(adjutant_lists PUBLIC adjutant_rules PRIVATE pugixml::pugixml PkgConfig::LIBZIP)
